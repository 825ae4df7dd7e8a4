openapi: 3.1.0
info:
  title: Tankard
  version: "1"
  summary: A tournament server for Robocode.
  description: |
    Upload bots, queue matches, run ladders and tournaments, and read results and recordings.
    Operations marked `x-role: admin` are for admins. On a members-only server, reading needs a token too.

    Rounds and turns count from 1, seats from 0. Integers stay below 2^53. Clients must tolerate new
    fields and new enum values. The server, in turn, refuses unknown fields and parameters, so that
    a typing mistake is never silently ignored. Every GET also answers HEAD.

    A failure is a problem document (RFC 9457). Programs should match its `type`, such as
    `urn:tankard:problem:not-found`, and never its `detail`.
servers:
  - url: /
security:
  - {}
  - token: []
  - session: []
tags:
  - name: bots
  - name: matches
  - name: replays
  - name: batches
  - name: ladders
  - name: tournaments
  - name: sharing
  - name: accounts
  - name: roborumble
  - name: arenas
  - name: server

paths:
  /api/v1/bots:
    post:
      operationId: uploadBot
      tags: [bots]
      summary: Upload a bot, or register a remote one
      description: >-
        An upload is a jar, a Java or Python file, a team file, a zip of a project or of a Tank Royale
        bot's folder, or a form with several files. It may have 16 MiB. A robot that comes as source
        is built first, and the answer is then that build, unless `wait` sees it end.


        Content that the caller can see already is that bot. New content that declares no version
        gets the next number. A name and version stand for the same content for good. A body that is
        a JSON object registers a remote bot instead.
      security: [{ token: [] }, { session: [] }]
      parameters:
        - name: robot
          in: query
          description: >-
            Which bot, if there are several: its name, its "name version", or the `robot` of one of
            the `choices` in a refusal.
          schema: { type: string }
        - name: file
          in: query
          description: The file's name, if the body is no form. A team file takes its name from this.
          schema: { type: string }
        - name: base
          in: query
          description: >-
            A bot whose file the caller may download. The body is Java source that takes the place
            of that bot's. The new version keeps its libraries, its data and its description.
          schema: { $ref: "#/components/schemas/Id" }
        - name: wait
          in: query
          description: >-
            If there is a build, waits up to this many seconds for it. The answer is then the bot,
            or the problem that ended the build.
          schema: { type: integer, minimum: 0, maximum: 600, default: 0 }
        - name: private_if_new
          in: query
          description: Keeps a new version private, and leaves one that is here already as it is.
          schema: { type: boolean, default: false }
        - name: trial
          in: query
          description: Whether to queue a trial, if the bot has had none. The answer never waits for it.
          schema: { type: boolean, default: true }
        - name: private
          in: query
          description: >-
            Hides the bot, and its owner's matches with it, from all but its owner and the admins.
            Without it, a new version takes the last version's `private`, `public_file` and
            `public_logs`, and a first one is public, unless another account holds the name. For a
            version of the caller's that is here already, `true` hides it or is refused, and `false`
            changes nothing: PATCH publishes it.
          schema: { type: boolean }
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/java-archive: {}
          application/zip: {}
          application/octet-stream: {}
          text/plain: {}
          application/json:
            schema:
              type: object
              required: [kind, name, version]
              properties:
                kind: { const: remote }
                name: { type: string }
                version: { type: string }
          multipart/form-data:
            schema:
              type: object
              description: Parts under any name. Several are read as one folder of those files.
              required: [file]
              properties:
                file: { type: string, contentMediaType: application/java-archive }
      responses:
        "201":
          description: The new bot.
          headers: { Location: { $ref: "#/components/headers/Location" } }
          content: { application/json: { schema: { $ref: "#/components/schemas/Bot" } } }
        "200":
          description: This content was uploaded before, as this bot.
          headers: { Location: { $ref: "#/components/headers/Location" } }
          content: { application/json: { schema: { $ref: "#/components/schemas/Bot" } } }
        "202":
          description: The build, which has yet to end.
          headers: { Location: { $ref: "#/components/headers/Location" } }
          content: { application/json: { schema: { $ref: "#/components/schemas/Build" } } }
        "500":
          description: The server could not carry out the build that was waited for.
          content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "409":
          $ref: "#/components/responses/Conflict"
          description: >-
            Other content has this name and version, it can no longer be hidden, or no worker has
            the Bot API to build it with.
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Invalid" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }
    get:
      operationId: listBots
      tags: [bots]
      summary: List bots, newest first
      parameters:
        - { name: name, in: query, description: The exact name., schema: { type: string } }
        - { name: version, in: query, description: The exact version., schema: { type: string } }
        - { name: owner, in: query, description: "An account's name.", schema: { type: string } }
        - name: search
          in: query
          description: Part of the name, in any case.
          schema: { type: string }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of bots.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Bot" } }
                  next: { $ref: "#/components/schemas/Next" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/bots/{id}:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getBot
      tags: [bots]
      summary: Read a bot, or wait for its trial to end
      parameters: [{ $ref: "#/components/parameters/Wait" }]
      responses:
        "200":
          description: The bot.
          content: { application/json: { schema: { $ref: "#/components/schemas/Bot" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }
    patch:
      operationId: changeBot
      tags: [bots]
      summary: Publish a bot, hide it, or give its name to another account
      security: [{ token: [] }, { session: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                private:
                  type: boolean
                  description: >-
                    Hiding a bot hides its owner's matches with it. That is refused once it has an
                    entry, or a public match of another's. An author who has a private match or a
                    comparison with it keeps that. Publishing a bot leaves its private matches
                    private, its trial's match too.
                public_file: { type: boolean }
                public_logs: { type: boolean }
                owner:
                  type: string
                  description: >-
                    For admins. That account becomes the `name_holder`. Versions that were uploaded
                    stay with their owners.
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Bot" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    delete:
      operationId: deleteBot
      tags: [bots]
      summary: Delete a bot that has no entry, and no match but its trial
      security: [{ token: [] }, { session: [] }]
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/bots/{id}/file:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: downloadBot
      tags: [bots]
      summary: Download a bot's upload
      description: It is for its owner and the admins, unless `public_file` is set.
      responses:
        "200":
          description: The jar or the zip. One that was built here holds its source too.
          headers:
            Content-Disposition: { required: true, schema: { type: string } }
          content: { application/java-archive: {}, application/zip: {} }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/bots/{id}/memories:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: listMemories
      tags: [bots]
      summary: List where a bot of yours has saved data
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Memory" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/bots/{id}/memories/{memory}:
    parameters: [{ $ref: "#/components/parameters/Id" }, { name: memory, in: path, required: true, schema: { type: integer } }]
    get:
      operationId: downloadMemory
      tags: [bots]
      summary: Download what it has saved there
      security: [{ token: [] }, { session: [] }]
      responses:
        "200": { description: The files that differ from the jar's., content: { application/zip: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    delete:
      operationId: clearMemory
      tags: [bots]
      summary: Clear what it has saved there
      security: [{ token: [] }, { session: [] }]
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/bots/{id}/source:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getBotSource
      tags: [bots]
      summary: Read the Java source in a bot's file
      description: It is for those who may download that file.
      responses:
        "200":
          description: The source files, of which there may be none.
          content: { application/json: { schema: { $ref: "#/components/schemas/Source" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/runtimes:
    get:
      operationId: listRuntimes
      tags: [bots]
      summary: List the runtimes for hosted Tank Royale bots
      responses:
        "200":
          description: All of them, whether or not a worker has them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Runtime" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/builds/{id}:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getBuild
      tags: [bots]
      summary: Read a build, or wait for it to end
      description: It is for its owner and the admins, and is kept for a week after it ends.
      parameters: [{ $ref: "#/components/parameters/Wait" }]
      responses:
        "200":
          description: The build.
          content: { application/json: { schema: { $ref: "#/components/schemas/Build" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/bots/{id}/secret:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      operationId: replaceSecret
      tags: [bots]
      summary: Give a remote bot a new secret
      description: The old one no longer lets it connect. A connection that it has stays open.
      security: [{ token: [] }, { session: [] }]
      parameters: [{ $ref: "#/components/parameters/IdempotencyKey" }]
      responses:
        "200":
          description: The bot, with its `secret`.
          content: { application/json: { schema: { $ref: "#/components/schemas/Bot" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Invalid" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/arenas:
    post:
      operationId: putArena
      tags: [arenas]
      summary: Register an outside Tank Royale server, or change the one of that name
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters: [{ $ref: "#/components/parameters/IdempotencyKey" }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, url]
              additionalProperties: false
              properties:
                name: { type: string, pattern: "^[a-z0-9-]{1,64}$" }
                url: { type: string, examples: ["ws://localhost:7654"] }
                bot_secret: { type: string }
                controller_secret: { type: string }
      responses:
        "201":
          description: The new arena.
          content: { application/json: { schema: { $ref: "#/components/schemas/Arena" } } }
        "200":
          description: The arena of that name, with this URL and these secrets in place of its own.
          content: { application/json: { schema: { $ref: "#/components/schemas/Arena" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Invalid" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }
    get:
      operationId: listArenas
      tags: [arenas]
      summary: List arenas, newest first
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of arenas.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Arena" } }
                  next: { $ref: "#/components/schemas/Next" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/matches:
    post:
      operationId: queueMatch
      tags: [matches]
      summary: Queue a match
      security: [{ token: [] }, { session: [] }]
      parameters: [{ $ref: "#/components/parameters/IdempotencyKey" }]
      requestBody:
        required: true
        description: At most 64 KiB. It is read as JSON whatever its Content-Type.
        content: { application/json: { schema: { $ref: "#/components/schemas/MatchRequest" } } }
      responses:
        "202":
          description: The queued match.
          headers: { Location: { $ref: "#/components/headers/Location" } }
          content: { application/json: { schema: { $ref: "#/components/schemas/Match" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Invalid" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }
    get:
      operationId: listMatches
      tags: [matches]
      summary: List matches, newest first
      description: Trials are left out.
      parameters:
        - { name: state, in: query, schema: { $ref: "#/components/schemas/State" } }
        - { name: rules, in: query, schema: { $ref: "#/components/schemas/Rules" } }
        - { name: owner, in: query, description: "An account's name.", schema: { type: string } }
        - { name: ladder, in: query, description: A slug., schema: { type: string } }
        - { name: tournament, in: query, description: A slug., schema: { type: string } }
        - { name: batch, in: query, schema: { $ref: "#/components/schemas/Id" } }
        - name: bot
          in: query
          description: An entrant's id, its "name version", or a name for all of its versions.
          schema: { type: string }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of matches.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Match" } }
                  next: { $ref: "#/components/schemas/Next" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/matches/{id}:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getMatch
      tags: [matches]
      summary: Read a match, or wait for it to end
      parameters: [{ $ref: "#/components/parameters/Wait" }]
      responses:
        "200":
          description: The match.
          content: { application/json: { schema: { $ref: "#/components/schemas/Match" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/matches/{id}/cancel:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      operationId: cancelMatch
      tags: [matches]
      summary: Cancel a queued or running match
      description: The rounds that it has played stay readable. Cancelling again does no harm.
      security: [{ token: [] }, { session: [] }]
      parameters: [{ $ref: "#/components/parameters/IdempotencyKey" }]
      responses:
        "200":
          description: The cancelled match.
          content: { application/json: { schema: { $ref: "#/components/schemas/Match" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409":
          $ref: "#/components/responses/Conflict"
          description: It has already finished or failed.
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Invalid" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/matches/{id}/rounds:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: listRounds
      tags: [matches]
      summary: List the rounds played so far, in order
      description: If the match is started again, its `attempt` goes up and its rounds begin anew.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of rounds.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Round" } }
                  next: { $ref: "#/components/schemas/Next" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/matches/{id}/rounds/{round}/frames:
    parameters:
      - $ref: "#/components/parameters/Id"
      - { name: round, in: path, required: true, schema: { type: integer, minimum: 1 } }
    get:
      operationId: listFrames
      tags: [matches]
      summary: Read a round's frames, by turn
      description: The whole range comes in one answer, unless `limit` is given.
      parameters:
        - name: from
          in: query
          description: The first turn. Past the round's end, the list is empty.
          schema: { type: integer, minimum: 1, maximum: 2147483647, default: 1 }
        - name: to
          in: query
          description: The last turn, included. It may lie past the round's end, but not before `from`.
          schema: { type: integer, minimum: 1, maximum: 2147483647 }
        - { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 2147483647 } }
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: The frames.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: frame.schema.json } }
                  next: { $ref: "#/components/schemas/Next" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "410": { $ref: "#/components/responses/Refused", description: The replay has been pruned. }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/matches/{id}/replay.battle.gz:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: exportBattle
      tags: [matches]
      summary: Download a match in Tank Royale's recording format
      description: The match must have ended, after at least one round. A bot's id is its seat plus 1.
      responses:
        "200":
          description: An observer's messages, one a line, gzipped.
          headers:
            Content-Disposition: { required: true, schema: { type: string } }
          content: { application/gzip: {} }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "410": { $ref: "#/components/responses/Refused", description: The replay has been pruned. }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/matches/{id}/logs:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: listLogs
      tags: [matches]
      summary: Read what the bots printed, in order
      description: Only the seats of the caller's own bots are given, and of those with `public_logs`.
      parameters:
        - { name: round, in: query, schema: { type: integer, minimum: 1 } }
        - { name: seat, in: query, schema: { type: integer, minimum: 0 } }
        - name: limit
          in: query
          schema: { type: integer, minimum: 1, maximum: 1000, default: 1000 }
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of the console log.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/LogEntry" } }
                  next: { $ref: "#/components/schemas/Next" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Unavailable" }
        4XX: { $ref: "#/components/responses/Refused" }

  /api/v1/matches/{id}/stats:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getMatchStats
      tags: [matches]
      summary: Read what each tank did
      description: >-
        They cover the rounds played so far, and outlive a pruned replay. Those of a match from an
        earlier release are counted from its replay, so it answers 410 if that was pruned first.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: One for each seat, in order.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/SeatStats" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/rerun:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      operationId: rerunMatch
      tags: [matches]
      summary: Play a finished match again
      description: >-
        It has the seeds, the skipped turns and the saved data of the first. The answer is 409 if
        those were not stored, and 410 if the saved data has been pruned.
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/RerunRequest" } } }
      responses:
        "202":
          description: The new match, which is not rated.
          content: { application/json: { schema: { $ref: "#/components/schemas/Match" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/script:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getMatchScript
      tags: [matches]
      summary: Read what it takes to play a match again elsewhere
      description: >-
        It is for whoever may read the files of all its bots.
      responses:
        "200":
          description: Its script.
          content: { application/json: { schema: { $ref: "#/components/schemas/Script" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/rounds/{round}/recording:
    parameters: [{ $ref: "#/components/parameters/Id" }, { $ref: "#/components/parameters/Round" }]
    get:
      operationId: getRecording
      tags: [matches]
      summary: Download a round as it is stored
      responses:
        "200": { description: The format is that of docs/recordings.md., content: { application/octet-stream: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/attempts:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: listAttempts
      tags: [matches]
      summary: List the times that a match was started, and by which worker
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Attempt" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/rounds/{round}/layers:
    parameters:
      - $ref: "#/components/parameters/Id"
      - $ref: "#/components/parameters/Round"
    get:
      operationId: listLayers
      tags: [replays]
      summary: Read a round as layered frames
      description: >-
        The first frame of each answer is complete. Debug drawings are there for their bot's owner. A
        pruned replay gives 410.
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/Layers"
        - $ref: "#/components/parameters/Follow"
        - { name: cues, in: query, description: "With false, every turn is a frame.", schema: { type: boolean } }
        - { name: limit, in: query, description: Of frames; none by default., schema: { type: integer } }
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: The frames.
          content: { application/json: { schema: { $ref: layers.schema.json } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/rounds/{round}/timeline:
    parameters:
      - $ref: "#/components/parameters/Id"
      - $ref: "#/components/parameters/Round"
    get:
      operationId: getTimeline
      tags: [replays]
      summary: Read a round's energy, hits, deaths and cues
      parameters:
        - $ref: "#/components/parameters/Follow"
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Timeline" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/rounds/{round}/frames/{turn}.svg:
    parameters:
      - $ref: "#/components/parameters/Id"
      - $ref: "#/components/parameters/Round"
      - $ref: "#/components/parameters/Turn"
    get:
      operationId: getFrameSvg
      tags: [replays]
      summary: Read a frame as SVG, with a group for each layer
      parameters:
        - $ref: "#/components/parameters/Layers"
        - $ref: "#/components/parameters/Follow"
      responses:
        "200": { description: The picture., content: { image/svg+xml: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/rounds/{round}/frames/{turn}.png:
    parameters: [{ $ref: "#/components/parameters/Id" }, { $ref: "#/components/parameters/Round" }, { $ref: "#/components/parameters/Turn" }]
    get:
      operationId: getFramePng
      tags: [replays]
      summary: Read a frame as a PNG
      parameters:
        - $ref: "#/components/parameters/Layers"
        - $ref: "#/components/parameters/Follow"
        - $ref: "#/components/parameters/Width"
      responses:
        "200": { description: The picture., content: { image/png: {} } }
        "304": { description: The copy that `If-None-Match` names is still good. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/rounds/{round}/frames/{turn}.ora:
    parameters: [{ $ref: "#/components/parameters/Id" }, { $ref: "#/components/parameters/Round" }, { $ref: "#/components/parameters/Turn" }]
    get:
      operationId: getFrameOpenRaster
      tags: [replays]
      summary: Download a frame as OpenRaster, with each layer named
      parameters:
        - $ref: "#/components/parameters/Layers"
        - $ref: "#/components/parameters/Follow"
        - $ref: "#/components/parameters/Width"
      responses:
        "200": { description: The picture., content: { image/openraster: {} } }
        "304": { description: The copy that `If-None-Match` names is still good. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/rounds/{round}/clip.gif:
    parameters: [{ $ref: "#/components/parameters/Id" }, { $ref: "#/components/parameters/Round" }]
    get:
      operationId: getClip
      tags: [replays]
      summary: Read up to 30 seconds as a GIF, paced by the cues
      description: >-
        With neither `from` nor `to` it shows the round's last kill, and with one of them 150 turns.
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/Layers"
        - $ref: "#/components/parameters/Follow"
        - { name: cues, in: query, description: "With false, no cue applies.", schema: { type: boolean } }
        - $ref: "#/components/parameters/Width"
      responses:
        "200": { description: The picture., content: { image/gif: {} } }
        "304": { description: The copy that `If-None-Match` names is still good. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/rounds/{round}/frames.zip:
    parameters:
      - $ref: "#/components/parameters/Id"
      - $ref: "#/components/parameters/Round"
    get:
      operationId: getFramesZip
      tags: [replays]
      summary: Download up to 1,000 frames as SVG files
      parameters:
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/Layers"
        - $ref: "#/components/parameters/Follow"
      responses:
        "200": { description: One file for each turn., content: { application/zip: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/cues:
    parameters:
      - $ref: "#/components/parameters/Id"
    post:
      operationId: addCue
      tags: [replays]
      summary: Add a cue to a match of yours
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [round, kind, from]
              additionalProperties: false
              properties:
                round: { type: integer }
                kind: { enum: [delay, pause, skip] }
                from: { type: integer }
                to: { type: integer, description: The last turn of a delay or a skip. }
                ms:
                  type: integer
                  description: Up to 60,000. A pause without it lasts until resumed.
                caption: { type: string, description: For a pause; up to 200 bytes. }
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Cue" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listCues
      tags: [replays]
      summary: List the cues that its owner has added
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Cue" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/cues/{cue}:
    parameters:
      - $ref: "#/components/parameters/Id"
      - $ref: "#/components/parameters/CueId"
    delete:
      operationId: deleteCue
      tags: [replays]
      summary: Delete a cue
      security: [{ token: [] }, { session: [] }]
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/replay:
    parameters:
      - $ref: "#/components/parameters/Id"
    delete:
      operationId: pruneReplay
      tags: [replays]
      summary: Drop a match's recordings and consoles for good; its results stay
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/pin:
    parameters:
      - $ref: "#/components/parameters/Id"
    put:
      operationId: pinReplay
      tags: [replays]
      summary: Keep a match's replay from being pruned
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    delete:
      operationId: unpinReplay
      tags: [replays]
      summary: Let it be pruned again
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/backdrop:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: getBackdrop
      tags: [replays]
      summary: Read the image under a ladder's replays
      responses:
        "200": { description: The image., content: { image/png: {}, image/jpeg: {}, image/webp: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    put:
      operationId: putBackdrop
      tags: [replays]
      summary: Set it, to a PNG, JPEG or WebP of up to 2 MiB
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      requestBody:
        required: true
        content: { image/png: {}, image/jpeg: {}, image/webp: {} }
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    delete:
      operationId: deleteBackdrop
      tags: [replays]
      summary: Take it away
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/queue:
    get:
      operationId: getQueue
      tags: [server]
      summary: See the workers, and who is waiting for them
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Queue" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/layers.schema.json:
    get:
      operationId: getLayersSchema
      tags: [server]
      summary: Read the JSON Schema of layered frames
      responses:
        "200": { description: The schema., content: { application/schema+json: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/batches:
    post:
      operationId: queueBatch
      tags: [batches]
      summary: Queue bots × opponents × repeats
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/BatchRequest" } } }
      responses:
        "202":
          description: What was queued.
          content: { application/json: { schema: { $ref: "#/components/schemas/Batch" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listBatches
      tags: [batches]
      summary: List your batches and comparisons, newest first
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Batch" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/batches/{id}:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getBatch
      tags: [batches]
      summary: Read a batch's progress, or wait for it to end
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/Wait"
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Batch" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/batches/{id}/cancel:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      operationId: cancelBatch
      tags: [batches]
      summary: Cancel what is left of a batch or a comparison
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Batch" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/batches/{id}/summary:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: summarizeBatch
      tags: [batches]
      summary: Read each bot's share, overall and against each opponent
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/BatchSummary" } }
                  next: { $ref: "#/components/schemas/Next" }
            text/csv: {}
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/batches/{id}/stats:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getBatchStats
      tags: [batches]
      summary: Read each bot's statistics, overall and against each opponent
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/BatchStats" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/batches/{id}/results:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: listBatchResults
      tags: [batches]
      summary: List each entrant of each finished match
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/BatchResult" } }
                  next: { $ref: "#/components/schemas/Next" }
            text/csv: {}
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/comparisons:
    post:
      operationId: compareBots
      tags: [batches]
      summary: Compare two bots, until a sequential test has a verdict
      description: A comparison is also the batch of the same id.
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ComparisonRequest" } } }
      responses:
        "202":
          description: What was queued.
          content: { application/json: { schema: { $ref: "#/components/schemas/Comparison" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/comparisons/{id}/pairs:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: listComparisonPairs
      tags: [batches]
      summary: List the finished pairs of matches, the worst for the candidate first
      security: [{ token: [] }, { session: [] }]
      parameters:
        - { name: opponent, in: query, description: "Only those with this bot, by its id.", schema: { type: integer } }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Pair" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/comparisons/{id}:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getComparison
      tags: [batches]
      summary: Read a comparison, or wait for it to end
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/Wait"
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Comparison" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/presets:
    get:
      operationId: listPresets
      tags: [ladders]
      summary: List the presets
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Preset" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/claims:
    post:
      operationId: addClaim
      tags: [bots]
      summary: Ask for an imported name, or for all in a package
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/ClaimRequest" } } }
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Claim" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listClaims
      tags: [bots]
      summary: List your claims, or as an admin everyone's, newest first
      security: [{ token: [] }, { session: [] }]
      parameters:
        - { name: state, in: query, schema: { enum: [pending, approved, refused] } }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Claim" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/claims/{id}/approve:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      operationId: approveClaim
      tags: [bots]
      summary: Give the names, and their public versions, to the author
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Claim" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/claims/{id}/refuse:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      operationId: refuseClaim
      tags: [bots]
      summary: Refuse a claim
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Claim" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders:
    post:
      operationId: addLadder
      tags: [ladders]
      summary: Make a ladder
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/LadderRequest" } } }
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Ladder" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listLadders
      tags: [ladders]
      summary: List ladders, oldest first
      parameters:
        - { name: bot, in: query, description: Only those it has entered., schema: { $ref: "#/components/schemas/Id" } }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Ladder" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: getLadder
      tags: [ladders]
      summary: Read a ladder
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Ladder" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    patch:
      operationId: changeLadder
      tags: [ladders]
      summary: Pause a ladder, or change its target or its wording
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                title: { type: string }
                description: { type: string }
                target_battles: { type: integer }
                target_ci: { type: [number, "null"], description: Null drops it. }
                paused: { type: boolean }
                open: { type: boolean }
                shares_files: { type: boolean }
                min_client: { $ref: "#/components/schemas/MinClient" }
                memory: { type: boolean }
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Ladder" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    delete:
      operationId: deleteLadder
      tags: [ladders]
      summary: Delete a weight class, or a ladder whose results are all void
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/rebuild:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: rebuildLadder
      tags: [ladders]
      summary: Make the standings anew from the results
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Ladder" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/entries:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: enterLadder
      tags: [ladders]
      summary: Enter a bot of yours, or take one back
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [bot]
              additionalProperties: false
              properties:
                bot: { $ref: "#/components/schemas/Mention" }
                force: { $ref: "#/components/schemas/Force" }
                publish: { $ref: "#/components/schemas/Publish" }
                replace:
                  type: boolean
                  description: >-
                    By default its other versions retire. With false they stay, which only an admin
                    may ask.
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Entry" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listEntries
      tags: [ladders]
      summary: List entries
      parameters:
        - { name: state, in: query, schema: { enum: [active, retired] } }
        - { name: owner, in: query, schema: { type: string } }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Entry" } }
                  next: { $ref: "#/components/schemas/Next" }
            text/csv: {}
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/entries/{bot_id}:
    parameters:
      - $ref: "#/components/parameters/Slug"
      - $ref: "#/components/parameters/BotId"
    get:
      operationId: getEntry
      tags: [ladders]
      summary: Read an entry, with its standing
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/EntryWithStanding" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    delete:
      operationId: retireEntry
      tags: [ladders]
      summary: Retire a bot; its history stays
      security: [{ token: [] }, { session: [] }]
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/standings:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: listStandings
      tags: [ladders]
      summary: Read the standings
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Standing" } }
                  next: { $ref: "#/components/schemas/Next" }
            text/csv: {}
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/pairings:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: listPairings
      tags: [ladders]
      summary: List a bot's pairings with the active bots
      parameters:
        - { name: bot, in: query, required: true, description: "An id, a \"name version\", or a name.", schema: { type: string } }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Pairing" } }
                  next: { $ref: "#/components/schemas/Next" }
            text/csv: {}
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/history:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: listRankHistory
      tags: [ladders]
      summary: Read a bot's rank history, oldest first
      description: A name alone gives all of its versions.
      parameters:
        - { name: bot, in: query, required: true, description: "An id, a \"name version\", or a name.", schema: { type: string } }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/HistoryPoint" } }
                  next: { $ref: "#/components/schemas/Next" }
            text/csv: {}
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/progress:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: getProgress
      tags: [ladders]
      summary: See how a bot's estimate settled, and how it differs from the last version's
      parameters:
        - { name: bot, in: query, required: true, description: "An id, a name and a version, or a name.", schema: { type: string } }
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Progress" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/compare:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: compareOnLadder
      tags: [ladders]
      summary: Compare two bots on the opponents that both have met
      parameters:
        - { name: bot, in: query, required: true, description: "An id, a \"name version\", or a name.", schema: { type: string } }
        - { name: rival, in: query, required: true, description: Likewise., schema: { type: string } }
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/CommonOpponents" } }, text/csv: {} }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/results:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: listLadderResults
      tags: [ladders]
      summary: List results, newest first, with their matches
      parameters:
        - { name: bot, in: query, schema: { type: string } }
        - { name: rival, in: query, schema: { type: string } }
        - { name: key, in: query, schema: { $ref: "#/components/schemas/Id" } }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/LadderResult" } }
                  next: { $ref: "#/components/schemas/Next" }
            text/csv: {}
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/rumble-keys:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: addRumbleKey
      tags: [roborumble]
      summary: Make a key for a volunteer's RoboRumble client
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                note: { type: string, description: Whose it is. }
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/RumbleKey" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listRumbleKeys
      tags: [roborumble]
      summary: List keys, newest first
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/RumbleKey" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/rumble-keys/{id}:
    parameters:
      - $ref: "#/components/parameters/Slug"
      - $ref: "#/components/parameters/Id"
    delete:
      operationId: revokeRumbleKey
      tags: [roborumble]
      summary: Revoke a key; its results stay until they are voided
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/imports:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: importLiteRumble
      tags: [roborumble]
      summary: Import one of LiteRumble's answers
      description: >-
        The body is a `Rankings` or a `BotDetails` answer, of up to 16 MiB. The first enters the
        bots, and the second brings the pairings of one. Sending an answer again changes nothing.
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - { name: retired, in: query, description: "Bots that are new to the ladder enter as retired.", schema: { type: boolean } }
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content: { application/octet-stream: {} }
      responses:
        "200":
          description: What was done.
          content: { application/json: { schema: { $ref: "#/components/schemas/ImportReport" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/bans:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: addBan
      tags: [ladders]
      summary: Ban a bot, a name or an account, and retire its entries
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/BanRequest" } } }
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Ban" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listBans
      tags: [ladders]
      summary: List bans, newest first
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Ban" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/bans/{id}:
    parameters: [{ $ref: "#/components/parameters/Slug" }, { $ref: "#/components/parameters/Id" }]
    delete:
      operationId: liftBan
      tags: [ladders]
      summary: Lift a ban; its bots stay retired until they are entered
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/voidings:
    post:
      operationId: voidResults
      tags: [ladders]
      summary: Take results out of the standings
      description: It holds the results that meet all of the criteria now, on any ladder.
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                ladder: { type: string, description: Limits the others to this ladder. }
                match: { $ref: "#/components/schemas/Id" }
                bot:
                  $ref: "#/components/schemas/Mention"
                  description: On either side. A name alone stands for all of its versions.
                imported: { const: true, description: Those that an import brought. }
                key: { $ref: "#/components/schemas/Id" }
                worker:
                  type: string
                  description: As an attempt names it, or a host for all of its workers.
                client:
                  type: string
                  description: A Robocode release, exactly as results show it.
                from:
                  $ref: "#/components/schemas/Time"
                  description: When they were recorded; the end is not included.
                to:
                  $ref: "#/components/schemas/Time"
                  description: When they were recorded; the end is not included.
                reason: { type: string }
                dry_run: { type: boolean, description: Only count them. }
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Voiding" } } }
        "200":
          description: The count of a dry run.
          content:
            application/json:
              schema: { type: object, required: [results], properties: { results: { type: integer } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listVoidings
      tags: [ladders]
      summary: List voidings, newest first
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Voiding" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/voidings/{id}/undo:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      operationId: undoVoiding
      tags: [ladders]
      summary: Put its results back, but for those that another voiding holds
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Voiding" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments:
    post:
      operationId: addTournament
      tags: [tournaments]
      summary: Make a tournament
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/TournamentRequest" } } }
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Tournament" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listTournaments
      tags: [tournaments]
      summary: List tournaments, newest first
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Tournament" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: getTournament
      tags: [tournaments]
      summary: Read a tournament
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Tournament" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    patch:
      operationId: changeTournament
      tags: [tournaments]
      summary: Change a tournament's settings
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      requestBody:
        required: true
        content:
          application/json: { schema: { $ref: "#/components/schemas/TournamentChanges" } }
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Tournament" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    delete:
      operationId: deleteTournament
      tags: [tournaments]
      summary: Delete a tournament that is not running, with its matches
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      responses:
        "204": { description: It is gone. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/start:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: startTournament
      tags: [tournaments]
      summary: Pin the entries, and start at once
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Tournament" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/cancel:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: cancelTournament
      tags: [tournaments]
      summary: Cancel a tournament
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content: { application/json: { schema: { type: object, additionalProperties: false, properties: { reason: { type: string } } } } }
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Tournament" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/rehearsals:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: rehearseTournament
      tags: [tournaments]
      summary: Start a private copy, with the entries so far
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "201":
          description: The copy, which only the organiser sees.
          content: { application/json: { schema: { $ref: "#/components/schemas/Tournament" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/reveal:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: revealBouts
      tags: [tournaments]
      summary: Show the next bout to the audience, or more
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/RevealRequest" } } }
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Tournament" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/practice:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: practise
      tags: [tournaments]
      summary: Queue a private match of your bot against a reference bot
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/PracticeRequest" } } }
      responses:
        "202":
          description: The match.
          content: { application/json: { schema: { $ref: "#/components/schemas/Match" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/members:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: importRoster
      tags: [tournaments]
      summary: Add the people of a CSV file
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - { name: preview, in: query, description: "Change nothing.", schema: { type: boolean } }
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content: { text/csv: {} }
      responses:
        "200":
          description: What became of each, or would.
          content: { application/json: { schema: { $ref: "#/components/schemas/RosterImport" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listMembers
      tags: [tournaments]
      summary: List the roster
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Member" } }
                  next: { $ref: "#/components/schemas/Next" }
            text/csv: {}
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/members/{id}:
    parameters: [{ $ref: "#/components/parameters/Slug" }, { $ref: "#/components/parameters/Id" }]
    delete:
      operationId: removeMember
      tags: [tournaments]
      summary: Take an account off the roster
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      responses:
        "204": { description: Its entries stay. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/sign-in-links:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: makeSignInLinks
      tags: [tournaments]
      summary: Make a sign-in link for each member who needs one
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content: { application/json: { schema: { type: object, additionalProperties: false, properties: { account: { type: string } } } } }
      responses:
        "200":
          description: They replace any earlier links, and a replayed answer lacks them.
          content: { application/json: { schema: { $ref: "#/components/schemas/SignInLinks" } }, text/csv: {} }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/invitations:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: addJoinLink
      tags: [tournaments]
      summary: Make a link by which any number of people can join
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content: { application/json: { schema: { type: object, additionalProperties: false, properties: { note: { type: string }, expires_at: { $ref: "#/components/schemas/Time" } } } } }
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Invitation" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listJoinLinks
      tags: [tournaments]
      summary: List the join links
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Invitation" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/invitations/{id}:
    parameters: [{ $ref: "#/components/parameters/Slug" }, { $ref: "#/components/parameters/Id" }]
    delete:
      operationId: revokeJoinLink
      tags: [tournaments]
      summary: Revoke a join link
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      responses:
        "204": { description: It no longer works. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/join:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: joinTournament
      tags: [tournaments]
      summary: Join with a link's code
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, additionalProperties: false, properties: { invitation: { type: string } } } } }
      responses:
        "200":
          description: The tournament.
          content: { application/json: { schema: { $ref: "#/components/schemas/Tournament" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/corrections:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: addCorrection
      tags: [tournaments]
      summary: Put a tournament right
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CorrectionRequest" } } }
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Correction" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listCorrections
      tags: [tournaments]
      summary: List the corrections, newest first
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Correction" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/corrections/{id}/undo:
    parameters: [{ $ref: "#/components/parameters/Slug" }, { $ref: "#/components/parameters/Id" }]
    post:
      operationId: undoCorrection
      tags: [tournaments]
      summary: Undo a correction
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Correction" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/grades:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: listGrades
      tags: [tournaments]
      summary: Read each person's hand-in and results
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Grade" } }
                  next: { $ref: "#/components/schemas/Next" }
            text/csv: {}
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/sources.zip:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: downloadSources
      tags: [tournaments]
      summary: Download the source of all that was handed in
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      responses:
        "200": { description: A folder for each account., content: { application/zip: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/entries:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    post:
      operationId: enterTournament
      tags: [tournaments]
      summary: Enter a bot of yours, in place of any other version
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [bot]
              additionalProperties: false
              properties:
                bot: { $ref: "#/components/schemas/Mention" }
                force: { $ref: "#/components/schemas/Force" }
                publish: { $ref: "#/components/schemas/Publish" }
                seed:
                  type: integer
                  description: For admins. Entries with one are seeded first, in its order.
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/TournamentEntry" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listTournamentEntries
      tags: [tournaments]
      summary: List entries, by seed
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/TournamentEntry" } }
                  next: { $ref: "#/components/schemas/Next" }
            text/csv: {}
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/entries/{bot_id}:
    parameters:
      - $ref: "#/components/parameters/Slug"
      - $ref: "#/components/parameters/BotId"
    delete:
      operationId: withdraw
      tags: [tournaments]
      summary: Withdraw a bot, before the deadline
      security: [{ token: [] }, { session: [] }]
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/bouts:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: listBouts
      tags: [tournaments]
      summary: Read the bracket, once it has started
      parameters:
        - { name: up_to, in: query, description: "As if only so many bouts had been revealed.", schema: { type: integer } }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Bout" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/bouts/{bout}/walkover:
    parameters:
      - $ref: "#/components/parameters/Slug"
      - $ref: "#/components/parameters/Bout"
    post:
      operationId: awardBout
      tags: [tournaments]
      summary: Decide a bout that is being played
      security: [{ token: [] }, { session: [] }]
      x-role: organiser
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [winner_id]
              additionalProperties: false
              properties:
                winner_id: { $ref: "#/components/schemas/Id" }
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Bout" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/standings:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: listPlacings
      tags: [tournaments]
      summary: Read a tournament's table
      parameters:
        - { name: up_to, in: query, description: "As if only so many bouts had been revealed.", schema: { type: integer } }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Placing" } }
                  next: { $ref: "#/components/schemas/Next" }
            text/csv: {}
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/preview.png:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getMatchPreview
      tags: [sharing]
      summary: Read the picture of a match's link
      description: >-
        It shows only what a visitor may see, whoever asks.
      parameters:
        - { name: round, in: query, schema: { type: integer } }
        - { name: turn, in: query, schema: { type: integer } }
      responses:
        "200": { description: The picture., content: { image/png: {} } }
        "304": { description: The copy that `If-None-Match` names is still good. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/bots/{id}/preview.png:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getBotPreview
      tags: [sharing]
      summary: Read the picture of a bot's link
      description: >-
        It shows only what a visitor may see, whoever asks.
      responses:
        "200": { description: The picture., content: { image/png: {} } }
        "304": { description: The copy that `If-None-Match` names is still good. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/preview.png:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: getLadderPreview
      tags: [sharing]
      summary: Read the picture of a ladder's link
      responses:
        "200": { description: The picture., content: { image/png: {} } }
        "304": { description: The copy that `If-None-Match` names is still good. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tournaments/{slug}/preview.png:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: getTournamentPreview
      tags: [sharing]
      summary: Read the picture of a tournament's link
      description: >-
        It shows only what a visitor may see, whoever asks.
      responses:
        "200": { description: The picture., content: { image/png: {} } }
        "304": { description: The copy that `If-None-Match` names is still good. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/badge.svg:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: getBadge
      tags: [sharing]
      summary: Read a badge with a bot's rank
      parameters:
        - { name: bot, in: query, required: true, description: "An id, or a name for whichever version is active.", schema: { type: string } }
        - { name: label, in: query, description: "Its left half; by default the ladder's slug.", schema: { type: string } }
      responses:
        "200": { description: The picture., content: { image/svg+xml: {} } }
        "304": { description: The copy that `If-None-Match` names is still good. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/standings.svg:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: getStandingsPicture
      tags: [sharing]
      summary: Read the top of a ladder as a picture
      parameters:
        - { name: limit, in: query, description: "Rows, up to 100; 10 by default.", schema: { type: integer } }
      responses:
        "200": { description: The picture., content: { image/svg+xml: {} } }
        "304": { description: The copy that `If-None-Match` names is still good. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/feed.atom:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: getLadderFeed
      tags: [sharing]
      summary: Read a ladder's news as an Atom feed
      responses:
        "200": { description: The feed., content: { application/atom+xml: {} } }
        "304": { description: The copy that `If-None-Match` names is still good. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/bots/{id}/feed.atom:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: getBotFeed
      tags: [sharing]
      summary: Read the news of all a bot's public versions as an Atom feed
      responses:
        "200": { description: The feed., content: { application/atom+xml: {} } }
        "304": { description: The copy that `If-None-Match` names is still good. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/news:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: listNews
      tags: [sharing]
      summary: List a ladder's news, newest first
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/News" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/ladders/{slug}/movers:
    parameters: [{ $ref: "#/components/parameters/Slug" }]
    get:
      operationId: listMovers
      tags: [ladders]
      summary: List the bots whose rank has changed in the last day of play
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: Newcomers, and then those that moved farthest.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/RankChange" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/webhooks:
    post:
      operationId: addWebhook
      tags: [sharing]
      summary: Add a webhook
      description: >-
        Deliveries are signed as Standard Webhooks 1.0 lays down. Only what visitors may see is
        sent.
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/WebhookRequest" } } }
      responses:
        "201":
          description: It, with its secret.
          content: { application/json: { schema: { $ref: "#/components/schemas/Webhook" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listWebhooks
      tags: [sharing]
      summary: List the webhooks
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Webhook" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/webhooks/{id}:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    delete:
      operationId: deleteWebhook
      tags: [sharing]
      summary: Delete a webhook, with what it has yet to be sent
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      responses:
        "204": { description: It is gone. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/webhooks/{id}/test:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      operationId: testWebhook
      tags: [sharing]
      summary: Send a webhook a `ping`
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "202":
          description: It is in the outbox.
          content: { application/json: { schema: { $ref: "#/components/schemas/Webhook" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/webhooks/{id}/retry:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      operationId: retryWebhook
      tags: [sharing]
      summary: Send now all that a webhook has missed
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "202":
          description: It is due.
          content: { application/json: { schema: { $ref: "#/components/schemas/Webhook" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/webhooks/{id}/deliveries:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: listDeliveries
      tags: [sharing]
      summary: Read a webhook's log, newest first
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Delivery" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/events:
    get:
      operationId: streamEvents
      tags: [server]
      summary: Follow changes, as server-sent events
      description: >-
        Each event's name is its `type`, and its data a ChangeEvent. It names what to read again.
        The stream begins with a `reset`, and has another whenever events were lost. Each filter lets
        through only the events that name that thing.
      parameters:
        - { name: types, in: query, description: "Some of the types, with commas between.", schema: { type: string } }
        - { name: ladder, in: query, schema: { type: string } }
        - { name: tournament, in: query, schema: { type: string } }
        - { name: match, in: query, schema: { $ref: "#/components/schemas/Id" } }
        - { name: batch, in: query, schema: { $ref: "#/components/schemas/Id" } }
      responses:
        "200": { description: An endless stream., content: { text/event-stream: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/session:
    get:
      operationId: getSession
      tags: [accounts]
      summary: Find out who you are, and how one registers here
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Session" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: signIn
      tags: [accounts]
      summary: Sign a browser in, with a cookie that lasts 30 days
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                account: { type: string }
                password: { type: string }
                link: { type: string, description: "In place of both, the code of a link that the server printed." }
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Session" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    delete:
      operationId: signOut
      tags: [accounts]
      summary: Sign out
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/accounts:
    post:
      operationId: addAccount
      tags: [accounts]
      summary: Register, or as an admin make an account
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                name: { $ref: "#/components/schemas/Slug" }
                password:
                  type: string
                  description: 8 to 1,024 bytes. Only an admin may leave it out.
                invitation: { type: string }
                display_name: { type: string }
                email: { type: string, description: "For signing in. Only admins set it, and \"\" drops it." }
                role: { enum: [admin, organiser, author], description: This and the rest are for admins. }
                disabled: { type: boolean }
                quota_bots: { type: [integer, "null"] }
                quota_storage_mb: { type: [integer, "null"] }
                quota_matches: { type: [integer, "null"] }
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Account" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listAccounts
      tags: [accounts]
      summary: List accounts, newest first
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Account" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/accounts/{name}:
    parameters: [{ $ref: "#/components/parameters/AccountName" }]
    get:
      operationId: getAccount
      tags: [accounts]
      summary: Read your account
      security: [{ token: [] }, { session: [] }]
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Account" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    patch:
      operationId: changeAccount
      tags: [accounts]
      summary: Change your password; or as an admin, any account
      security: [{ token: [] }, { session: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                password: { type: string, description: "A new one ends the account's other sessions." }
                current_password: { type: string, description: An author must give it. }
                display_name: { type: string }
                email: { type: string, description: "For signing in. Only admins set it, and \"\" drops it." }
                role: { enum: [admin, organiser, author], description: This and the rest are for admins. }
                disabled: { type: boolean }
                quota_bots: { type: [integer, "null"], description: "Null means the server's default." }
                quota_storage_mb:
                  type: [integer, "null"]
                  description: Null means the server's default.
                quota_matches:
                  type: [integer, "null"]
                  description: Null means the server's default.
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/Account" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    delete:
      operationId: eraseAccount
      tags: [accounts]
      summary: Erase an account, with its uploads, logs and personal details
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      responses:
        "204": { description: Others' results against its bots stay. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tokens:
    post:
      operationId: addToken
      tags: [accounts]
      summary: Make an API token
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                name: { type: string, description: What it is for. }
                expires_at: { $ref: "#/components/schemas/Time" }
                account:
                  type: string
                  description: >-
                    Whose it is, if not the caller's. That takes an admin, or the password.
                password: { type: string }
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Token" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listTokens
      tags: [accounts]
      summary: List your tokens; or as an admin, everyone's
      security: [{ token: [] }, { session: [] }]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Token" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/tokens/{id}:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    delete:
      operationId: revokeToken
      tags: [accounts]
      summary: Revoke a token
      security: [{ token: [] }, { session: [] }]
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/invitations:
    post:
      operationId: addInvitation
      tags: [accounts]
      summary: Make an invitation, good for one account
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                note: { type: string }
                expires_at: { $ref: "#/components/schemas/Time", description: By default in 14 days. }
      responses:
        "201":
          description: What was made.
          content: { application/json: { schema: { $ref: "#/components/schemas/Invitation" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listInvitations
      tags: [accounts]
      summary: List invitations, newest first
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Invitation" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/invitations/{id}:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    delete:
      operationId: deleteInvitation
      tags: [accounts]
      summary: Delete an invitation
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      responses:
        "204": { description: Done. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/audit:
    get:
      operationId: listAudit
      tags: [accounts]
      summary: List what admins have changed, newest first
      security: [{ token: [] }, { session: [] }]
      x-role: admin
      parameters:
        - { name: account, in: query, schema: { type: string } }
        - { name: search, in: query, description: Text in the path or the request., schema: { type: string } }
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of them.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/AuditEntry" } }
                  next: { $ref: "#/components/schemas/Next" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /Rankings:
    get:
      operationId: followRankings
      tags: [roborumble]
      summary: Follow an old link to LiteRumble's rankings
      parameters:
        - { name: game, in: query, description: "A ladder's slug.", schema: { type: string } }
        - { name: api, in: query, description: "With any value, LiteRumble's JSON in place of the redirection.", schema: { type: string } }
      responses:
        "200":
          description: The answer for `api`.
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/RumbleRow" } } } }
        "302": { description: To the page. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /BotDetails:
    get:
      operationId: followBotDetails
      tags: [roborumble]
      summary: Follow an old link to a bot's details
      parameters:
        - { name: game, in: query, description: "A ladder's slug.", schema: { type: string } }
        - { name: name, in: query, required: true, schema: { type: string } }
        - { name: api, in: query, description: "With any value, LiteRumble's JSON in place of the redirection.", schema: { type: string } }
      responses:
        "200":
          description: The answer for `api`.
          content: { application/json: { schema: { $ref: "#/components/schemas/RumbleRow" } } }
        "302": { description: To the page. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /BotCompare:
    get:
      operationId: followBotCompare
      tags: [roborumble]
      summary: Follow an old link to a comparison of two bots
      parameters:
        - { name: game, in: query, description: "A ladder's slug.", schema: { type: string } }
        - { name: bota, in: query, required: true, schema: { type: string } }
        - { name: botb, in: query, required: true, schema: { type: string } }
      responses:
        "302": { description: To the page. }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /rumble/{key}/UploadedResults:
    parameters: [{ $ref: "#/components/parameters/RumbleKey" }]
    post:
      operationId: uploadResult
      tags: [roborumble]
      summary: Take one result, in the stock client's form
      responses:
        "200": { description: "Perhaps a pair to play, then a line that starts with OK; also for a refusal.", content: { text/plain: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /rumble/{key}/RemoveOldParticipant:
    parameters: [{ $ref: "#/components/parameters/RumbleKey" }]
    post:
      operationId: removeParticipant
      tags: [roborumble]
      summary: Retire a bot, in the stock client's form
      responses:
        "200": { description: A line that starts with OK or ERROR., content: { text/plain: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /rumble/{key}/RatingsFile:
    parameters: [{ $ref: "#/components/parameters/RumbleKey" }]
    get:
      operationId: getRatingsFile
      tags: [roborumble]
      summary: Read the ratings as Java properties
      parameters:
        - { name: game, in: query, description: "A slug. By default, the key's own ladder.", schema: { type: string } }
      responses:
        "200": { description: Empty for a game that the key does not serve., content: { text/plain: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /rumble/{key}/Participants:
    parameters: [{ $ref: "#/components/parameters/RumbleKey" }]
    get:
      operationId: getParticipants
      tags: [roborumble]
      summary: Read the participants list
      parameters:
        - { name: game, in: query, description: "A slug. By default, the key's own ladder.", schema: { type: string } }
      responses:
        "200": { description: "The list, between pre tags.", content: { text/plain: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /rumble/{key}/jars/{id}:
    parameters:
      - $ref: "#/components/parameters/RumbleKey"
      - $ref: "#/components/parameters/Id"
    get:
      operationId: getSharedJar
      tags: [roborumble]
      summary: Download a participant's jar
      responses:
        "200": { description: The jar., content: { application/java-archive: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /rumble/{key}/Rankings:
    parameters: [{ $ref: "#/components/parameters/RumbleKey" }]
    get:
      operationId: getRankings
      tags: [roborumble]
      summary: Read the standings in LiteRumble's JSON
      parameters:
        - { name: game, in: query, description: "A slug. By default, the key's own ladder.", schema: { type: string } }
        - { name: order, in: query, description: "A column; descending, unless it starts with a dash.", schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer } }
      responses:
        "200":
          description: The rows.
          content:
            application/json: { schema: { type: array, items: { $ref: "#/components/schemas/RumbleRow" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /rumble/{key}/BotDetails:
    parameters: [{ $ref: "#/components/parameters/RumbleKey" }]
    get:
      operationId: getBotDetails
      tags: [roborumble]
      summary: Read a bot's pairings in LiteRumble's JSON
      parameters:
        - { name: game, in: query, description: "A slug. By default, the key's own ladder.", schema: { type: string } }
        - { name: name, in: query, required: true, schema: { type: string } }
        - { name: order, in: query, description: "A column; descending, unless it starts with a dash.", schema: { type: string } }
        - { name: limit, in: query, schema: { type: integer } }
      responses:
        "200":
          description: As it is now.
          content: { application/json: { schema: { $ref: "#/components/schemas/RumbleRow" } } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1:
    get:
      operationId: getIndex
      tags: [server]
      summary: Read the server's version, and where to go next
      responses:
        "200":
          description: The index.
          content:
            application/json:
              schema:
                type: object
                required: [name, version, links]
                properties:
                  name: { const: Tankard }
                  version: { type: string }
                  links: { type: object, additionalProperties: { type: string } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/openapi.yaml:
    get:
      operationId: getOpenApi
      tags: [server]
      summary: Read this document
      responses:
        "200": { description: This document., content: { application/yaml: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/frame.schema.json:
    get:
      operationId: getFrameSchema
      tags: [server]
      summary: Read the JSON Schema of a frame
      responses:
        "200": { description: The schema., content: { application/schema+json: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /healthz:
    get:
      operationId: getHealth
      tags: [server]
      summary: Check that the server is alive, whatever the state of its database
      responses:
        "200": { $ref: "#/components/responses/Well" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /readyz:
    get:
      operationId: getReadiness
      tags: [server]
      summary: Check that it can write to its database, and is not stopping
      responses:
        "200": { $ref: "#/components/responses/Well" }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /metrics:
    get:
      operationId: getMetrics
      tags: [server]
      summary: Read the metrics, in Prometheus's text format
      responses:
        "200": { description: The metrics., content: { text/plain: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
        "503": { $ref: "#/components/responses/Unavailable" }

components:
  securitySchemes:
    token: { type: http, scheme: bearer }
    session: { type: apiKey, in: cookie, name: tankard_session }

  headers:
    Location: { required: true, description: The path of the resource., schema: { type: string } }

  parameters:
    Id: { name: id, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } }
    BotId: { name: bot_id, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } }
    Bout: { name: bout, in: path, required: true, schema: { type: integer } }
    Round: { name: round, in: path, required: true, schema: { type: integer, minimum: 1 } }
    Turn: { name: turn, in: path, required: true, schema: { type: integer, minimum: 1 } }
    CueId: { name: cue, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } }
    Layers: { name: layers, in: query, description: "Names, with commas between; all by default.", schema: { type: string } }
    Follow: { name: follow, in: query, description: "A seat. Its robot's cues apply, and only its drawings show.", schema: { type: integer } }
    Width: { name: width, in: query, description: "In pixels, from 64. No side may pass 2,048, or in a clip 1,280.", schema: { type: integer } }
    From: { name: from, in: query, description: The first turn., schema: { type: integer } }
    To: { name: to, in: query, description: "The last turn; it may lie past the round's end.", schema: { type: integer } }
    Slug: { name: slug, in: path, required: true, schema: { $ref: "#/components/schemas/Slug" } }
    AccountName: { name: name, in: path, required: true, schema: { type: string } }
    RumbleKey: { name: key, in: path, required: true, schema: { type: string } }
    Format:
      name: format
      in: query
      description: "CSV gives the whole list at once. `Accept: text/csv` asks for it too."
      schema: { enum: [json, csv], default: json }
    Limit:
      name: limit
      in: query
      schema: { type: integer, minimum: 1, maximum: 1000, default: 100 }
    Cursor:
      name: cursor
      in: query
      description: The `next` of the page before. Keep the other parameters as they were.
      schema: { type: string }
    Wait:
      name: wait
      in: query
      description: >-
        Holds the answer back for up to this many seconds, until it has ended. The answer is 200
        either way, and comes early if the server is stopping, so check its `state`.
      schema: { type: integer, minimum: 0, maximum: 600, default: 0 }
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: >-
        Makes a request safe to send again. For a day after one has succeeded, the same request
        with the same key does nothing, and gets the first answer with `Idempotent-Replayed: true`.
        A different request with that key gets 422.
      schema: { type: string, minLength: 1, maxLength: 255 }

  responses:
    Well:
      description: All is well.
      content:
        application/json:
          schema: { type: object, required: [status], properties: { status: { const: ok } } }
    Malformed:
      description: The body cannot be parsed, or a parameter or header is wrong.
      content: &problem
        application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } }
    Unauthorized:
      description: The token is missing where it is needed, or is not valid.
      headers:
        WWW-Authenticate: { required: true, schema: { type: string } }
      content: *problem
    Forbidden: { description: It is not the caller's or is past their quota., content: *problem }
    Refused:
      description: The request is at fault; `detail` says how. A 429 says when to try again.
      headers:
        Retry-After: { schema: { type: integer } }
      content: *problem
    NotFound: { description: There is no such thing., content: *problem }
    Conflict: { description: It clashes with what is stored., content: *problem }
    TooLarge: { description: The body is past a limit., content: *problem }
    Invalid: { description: What the body holds is wrong. Nothing was stored., content: *problem }
    Unavailable:
      description: The database is away, or the server is busy.
      headers:
        Retry-After: { required: true, schema: { type: integer } }
      content: *problem

  schemas:
    Id: { type: integer, minimum: 1 }
    Time: { type: string, format: date-time }
    Slug: { type: string, pattern: "^[a-z0-9_-]{1,64}$" }
    Mention:
      type: [integer, string]
      description: >-
        A bot's id, its "name version", or a name for its latest upload. The caller's own bots come
        first, and "owner/" may stand before the name.
    Next:
      type: [string, "null"]
      description: The `cursor` of the next page; null on the last.
    State: { type: string, enum: [queued, running, finished, failed, cancelled] }
    Rules: { type: string, enum: [tank-royale, classic] }
    WantedRules:
      enum: [tank-royale, classic, null]
      description: >-
        Without any, those that the bots were written for: `classic` if all are classic robots, and
        otherwise `tank-royale`, as on an outside arena.
    Outcome:
      type: string
      enum: [ok, crashed, stalled, violated]
      description: Anything but `ok` is a forfeit, whose reason is in the log.

    Problem:
      type: object
      description: An error, as RFC 9457 defines it.
      required: [type, title, status, detail]
      properties:
        type: { $ref: "#/components/schemas/ProblemType" }
        title: { type: string }
        status: { type: integer }
        detail: { type: string, minLength: 1, description: Names the cause for people. Its wording may change. }
        choices:
          type: array
          description: The bots that an upload holds, if it was not clear which was meant.
          items: { $ref: "#/components/schemas/Choice" }
        errors:
          type: array
          description: The compiler's, if a build failed.
          items: { $ref: "#/components/schemas/BuildError" }

    Choice:
      type: object
      required: [name, version, path, robot]
      properties:
        name: { type: string }
        version: { type: string, description: Empty if it declares none. }
        path: { type: string, description: Where it lies in the upload. }
        robot: { type: string, description: "The value of `?robot=` that chooses it." }

    BuildError:
      type: object
      required: [file, line, column, message, source]
      properties:
        file: { type: string, description: "By its package and its class, as in `me/Circler.java`." }
        line: { type: integer, description: From 1; 0 if the error has no place. }
        column: { type: integer, description: From 1. A tab counts as one. }
        message: { type: string }
        source: { type: string, description: The text of that line. }

    Build:
      type: object
      required: [id, name, owner, state, attempt, bot_id, made_bot, problem, error, errors,
                 created_at, ended_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        name: { type: string, description: Of the bot. }
        owner: { type: string }
        state: { enum: [queued, running, finished, failed] }
        attempt: { type: integer, description: How many times it has been started. }
        bot_id: { type: [integer, "null"], description: Once it has finished. }
        made_bot: { type: boolean, description: False if the bot turned out to be there already. }
        problem: { type: [string, "null"], description: "If it failed, a problem's `type`." }
        error: { type: [string, "null"], description: Why it failed. }
        errors: { type: array, maxItems: 100, items: { $ref: "#/components/schemas/BuildError" } }
        notice: { type: string, description: As for a bot. }
        created_at: { $ref: "#/components/schemas/Time" }
        ended_at: { type: [string, "null"], format: date-time }

    Source:
      type: object
      required: [files]
      properties:
        files:
          type: array
          items:
            type: object
            required: [path, text]
            properties:
              path: { type: string }
              text: { type: string }

    ProblemType:
      type: string
      format: uri
      description: |
        What programs tell failures apart by. More may be added, so a client must treat one that it
        does not know by its status.

        | After `urn:tankard:problem:` | Status | Meaning |
        |---|---|---|
        | `malformed` | 400 | The body, a parameter or a header cannot be read. |
        | `not-signed-in` | 401 | It needs a token or a session, and has none that is valid. |
        | `wrong-password` | 401 | The account or the password is wrong, or the sign-in link is used up. |
        | `forbidden` | 403 | The caller may not do it. |
        | `quota-exceeded` | 403 | It would take the account past a quota. |
        | `name-taken` | 403 | Another account holds the bot's name in public. |
        | `banned` | 403 | The bot, its name or its owner is banned from the ladder. |
        | `not-found` | 404 | There is no such thing, or the caller may not see it. |
        | `wrong-method` | 405 | The path does not take this method. |
        | `too-slow` | 408 | The request arrived too slowly. |
        | `conflict` | 409 | It clashes with what is stored. |
        | `version-taken` | 409 | The bot's name and version stand for other content. |
        | `bot-in-use` | 409 | The bot's entries or matches keep it from being hidden or deleted. |
        | `trial-failed` | 409 | The bot failed its trial, and enters only with `force`. |
        | `gone` | 410 | It has been removed for good. |
        | `too-large` | 413 | It is past a limit of size. |
        | `invalid` | 422 | What the body holds is wrong. |
        | `bot-is-private` | 422 | The bot is private, and enters only with `publish`. |
        | `several-bots` | 422 | The upload holds several bots, which `choices` lists. |
        | `build-failed` | 422 | The source could not be built. `errors` has the compiler's. |
        | `rate-limited` | 429 | The caller has asked too often. |
        | `server-error` | 500 | The server failed, and its log has the cause. |
        | `unavailable` | 503 | The database is away. |
        | `busy` | 503 | The server has no room for it now. |
      enum:
        - urn:tankard:problem:malformed
        - urn:tankard:problem:not-signed-in
        - urn:tankard:problem:wrong-password
        - urn:tankard:problem:forbidden
        - urn:tankard:problem:quota-exceeded
        - urn:tankard:problem:name-taken
        - urn:tankard:problem:banned
        - urn:tankard:problem:not-found
        - urn:tankard:problem:wrong-method
        - urn:tankard:problem:too-slow
        - urn:tankard:problem:conflict
        - urn:tankard:problem:version-taken
        - urn:tankard:problem:bot-in-use
        - urn:tankard:problem:trial-failed
        - urn:tankard:problem:gone
        - urn:tankard:problem:too-large
        - urn:tankard:problem:invalid
        - urn:tankard:problem:bot-is-private
        - urn:tankard:problem:several-bots
        - urn:tankard:problem:build-failed
        - urn:tankard:problem:rate-limited
        - urn:tankard:problem:server-error
        - urn:tankard:problem:unavailable
        - urn:tankard:problem:busy

    Bot:
      type: object
      required: [id, name, version, kind, team, members, author, description, webpage, code_size,
                 weight_class, runtimes, sha256, size, online, owner, name_holder, private,
                 public_file, public_logs, trial, created_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        name: { type: string, examples: [sample.Walls] }
        version: { type: string, description: Free text or the number that the server gave it. The samples have none. }
        kind:
          type: string
          enum: [classic, hosted, remote, named]
          description: >-
            Hosted and remote bots are written for Tank Royale, and play only under its rules. A
            named one is known only from uploaded results, and becomes classic when its jar comes.
        runtimes:
          type: array
          description: What a worker must have in order to host it.
          items: { $ref: "#/components/schemas/RuntimeName" }
        team: { type: boolean }
        members:
          type: array
          description: One for each seat that it takes; a team's leader comes first.
          minItems: 1
          items:
            type: object
            required: [name, version, advanced, droid, sentry]
            properties:
              name: { type: string }
              version: { type: string }
              advanced: { type: boolean }
              droid: { type: boolean }
              sentry: { type: boolean }
        author: { type: string }
        description: { type: string }
        webpage: { type: string, description: As its author wrote it; not checked to be a URL. }
        code_size:
          type: [integer, "null"]
          description: Bytes of bytecode, as RoboRumble's weight classes count them. Classic only.
        weight_class:
          enum: [nano, micro, mini, mega, null]
          description: The lightest that it fits; the first three end below 250, 750 and 1,500 bytes.
        sha256:
          type: [string, "null"]
          pattern: "^[0-9a-f]{64}$"
          description: Of the upload. Null, like its size, for a remote or named bot.
        size: { type: [integer, "null"], description: "Of the upload, in bytes." }
        online: { type: [boolean, "null"], description: Whether a remote bot is connected. }
        owner: { type: string, description: The account that uploaded it. }
        name_holder:
          type: [string, "null"]
          description: The account that may publish under its name. Null until somebody has.
        notice:
          type: string
          description: >-
            Only in the answer to an upload. It names the other bots that were passed over, or a
            runtime that no worker has.
        private:
          type: boolean
          description: Only its owner and the admins see it. A match that is queued with it is private.
        public_file: { type: boolean }
        public_logs: { type: boolean }
        secret:
          type: string
          description: A remote bot's. Only the answer that makes it has it; a replayed one does not.
        trial: { $ref: "#/components/schemas/Trial" }
        created_at: { $ref: "#/components/schemas/Time" }

    Trial:
      type: [object, "null"]
      description: >-
        A short match of the bot against itself; null if it had none. The findings are those of the
        copy that fared worse, and count once `state` is `finished`. A bot that failed enters a
        ladder or a tournament only by `force`.
      required: [match_id, state, outcome, turns, skipped_turns, threw]
      properties:
        match_id:
          $ref: "#/components/schemas/Id"
          description: >-
            For its frames and its whole log. If the bot has been private, only its owner and the
            admins can read that match.
        state: { $ref: "#/components/schemas/State" }
        outcome:
          enum: [ok, never_acted, threw, crashed, stalled, violated, null]
          description: >-
            Anything but `ok` is a failure. `threw` is for a bot that an exception put out of action,
            and `never_acted` for one that never moved, turned or fired. `stalled` includes a hang
            in one round. The rest are forfeits.
        turns: { type: integer }
        skipped_turns: { type: integer }
        threw: { type: boolean, description: Whether it printed a stack trace or compile error. }
        stack_trace:
          type: [string, "null"]
          description: The first one, cut at 8 KiB. Absent for those who may not read its logs.
        notes:
          type: [string, "null"]
          description: >-
            What the server noted, such as why it forfeited, a line each. Absent likewise.

    ClaimRequest:
      type: object
      description: It has either `name` or `package`.
      additionalProperties: false
      properties:
        name: { type: string }
        package: { type: string, description: It covers the packages below it too. }
        note: { type: string, description: How an admin can check that it is yours. }

    Claim:
      type: object
      required: [id, account, name, package, note, state, names, created_at, decided_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        account: { type: string }
        name: { type: [string, "null"] }
        package: { type: [string, "null"] }
        note: { type: string }
        state: { enum: [pending, approved, refused] }
        names: { type: array, items: { type: string }, description: "Those that it would get, or has got." }
        created_at: { $ref: "#/components/schemas/Time" }
        decided_at: { type: [string, "null"], format: date-time }

    Memory:
      type: object
      required: [id, ladder, batch_id, size, saved_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        ladder: { type: [string, "null"] }
        batch_id: { type: [integer, "null"] }
        size: { type: integer, description: "Of the zip, in bytes." }
        saved_at: { $ref: "#/components/schemas/Time" }

    Arena:
      type: object
      required: [id, name, url, created_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        url: { type: string }
        created_at: { $ref: "#/components/schemas/Time" }

    Start:
      type: [object, "null"]
      description: Where a tank starts each round. Whatever is null or absent is left to chance.
      additionalProperties: false
      properties:
        x: { type: [number, "null"] }
        y: { type: [number, "null"] }
        direction: { type: [number, "null"], minimum: 0, maximum: 360 }

    MatchRequest:
      type: object
      description: A field that is null counts as absent.
      required: [bots]
      additionalProperties: false
      properties:
        bots:
          type: array
          description: >-
            Each is an id, a "name version", or a name for its latest upload. A bot may be entered
            more than once. With the members of teams, at most 64 tanks.
          minItems: 2
          maxItems: 64
          items: { type: [integer, string] }
          examples: [[sample.Walls, sample.SpinBot]]
        rules: { $ref: "#/components/schemas/WantedRules" }
        rounds: { type: integer, minimum: 1, maximum: 10000, default: 10 }
        width: { type: integer, minimum: 400, maximum: 5000, default: 800 }
        height: { type: integer, minimum: 400, maximum: 5000, default: 600 }
        gun_cooling: { type: number, minimum: 0.01, maximum: 3, default: 0.1 }
        inactivity_turns: { type: integer, minimum: 0, maximum: 10000, default: 450 }
        sentry_border:
          { type: integer, minimum: 50, maximum: 2500, default: 100, description: Classic rules only. }
        hide_names: { type: boolean, default: false, description: Hides enemies' names from robots. }
        debug:
          type: boolean
          default: false
          description: Records the bots' drawings and cues. There is then no turn budget, unless one is given.
        starts: { type: array, description: By seat., items: { $ref: "#/components/schemas/Start" } }
        seed:
          type: integer
          minimum: 0
          maximum: 9007199254740991
          description: For testing. The robots' own random numbers follow it too.
        turn_budget_ms:
          type: number
          minimum: 0
          maximum: 1000
          description: >-
            CPU time for each robot's turn, from 0.1; or 0 for no budget. By default each worker
            calibrates its own.
        turn_timeout_ms:
          type: integer
          minimum: 1
          maximum: 10000
          default: 30
          description: Wall time for a turn, for hosted and remote bots, and for all on an arena.
        arena:
          type: string
          description: >-
            For admins: the name of an outside arena to play on. That rules out `seed`, `starts`,
            `turn_budget_ms` and classic rules.

    Match:
      type: object
      description: >-
        It is private if one of its bots was private when it was queued, or once its owner has hidden
        one. Only its owner and the admins then see it, even after the bot is published.
      required: [id, state, attempt, rules, rules_version, rounds, width, height, gun_cooling,
                 inactivity_turns, sentry_border, hide_names, starts, turn_budget_ms, seed,
                 turn_timeout_ms, seed_requested, arena, entrants, rounds_played, turns, results,
                 error, created_at, started_at, ended_at, purpose, owner, ladder, tournament,
                 batch_id, void, debug, private, pruned, pinned, memory, rerun_of, reproduced,
                 first_difference]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        state: { $ref: "#/components/schemas/State" }
        attempt: { type: integer, minimum: 0, description: How many times it has been started. }
        rules: { $ref: "#/components/schemas/Rules" }
        rules_version: { type: string, description: The release of the original that they follow. }
        rounds: { type: integer }
        width: { type: integer }
        height: { type: integer }
        gun_cooling: { type: number }
        inactivity_turns: { type: integer }
        sentry_border: { type: integer }
        hide_names: { type: boolean }
        starts: { type: array, items: { $ref: "#/components/schemas/Start" } }
        turn_budget_ms:
          type: [number, "null"]
          description: Once it has finished, the one that was in force. Before, null unless requested.
        seed:
          type: [integer, "null"]
          description: Null until the match has ended, unless it was requested; always on an arena.
        seed_requested: { type: boolean }
        turn_timeout_ms: { type: integer }
        arena: { type: [string, "null"], description: Null for the built-in engine. }
        debug: { type: boolean }
        private: { type: boolean }
        pruned: { type: boolean, description: Whether its recordings and consoles are gone. }
        pinned: { type: boolean, description: Whether they are kept for good. }
        purpose: { enum: [requested, trial, ladder, tournament, batch] }
        owner: { type: [string, "null"], description: The account that queued it. }
        ladder: { type: [string, "null"] }
        tournament: { type: [string, "null"] }
        batch_id: { type: [integer, "null"] }
        void: { type: boolean, description: Whether a voiding keeps it out of its ladder's standings. }
        entrants:
          type: array
          description: In entry order.
          items:
            type: object
            required: [bot_id, name, version, owner, seats]
            properties:
              bot_id: { $ref: "#/components/schemas/Id" }
              name: { type: string }
              version: { type: string }
              owner: { type: string }
              seats: { type: array, items: { type: integer } }
        rounds_played: { type: integer }
        turns: { type: integer, description: Of the rounds played. }
        results:
          type: [array, "null"]
          description: In entry order. Null unless it has finished.
          items: { $ref: "#/components/schemas/Result" }
        error: { type: [string, "null"], description: Why it failed; the server's own faults are told in full to admins only. A bot's faults in play never fail it. }
        created_at: { $ref: "#/components/schemas/Time" }
        started_at: { type: [string, "null"], format: date-time, description: Of the latest attempt. }
        ended_at: { type: [string, "null"], format: date-time }
        memory: { type: boolean, description: Whether its bots began with what they had saved in its ladder or batch. }
        rerun_of: { type: [integer, "null"], description: The match that this one plays again. }
        reproduced: { type: [boolean, "null"], description: "Of a finished rerun: whether it went the same way." }
        first_difference: { anyOf: [{ $ref: "#/components/schemas/Parting" }, { type: "null" }] }

    Result:
      type: object
      description: Each figure is rounded by itself, so the parts need not add up to the score.
      required: [bot_id, name, version, rank, score, survival, last_survivor_bonus, bullet_damage,
                 bullet_bonus, ram_damage, ram_bonus, firsts, seconds, thirds, skipped_turns, outcome]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        rank: { type: integer, minimum: 1, description: By score. Ties share; forfeits come last. }
        score: { type: integer }
        survival: { type: integer }
        last_survivor_bonus: { type: integer }
        bullet_damage: { type: integer }
        bullet_bonus: { type: integer }
        ram_damage: { type: integer }
        ram_bonus: { type: integer }
        firsts: { type: integer }
        seconds: { type: integer }
        thirds: { type: integer }
        skipped_turns: { type: integer }
        outcome: { $ref: "#/components/schemas/Outcome" }

    Round:
      type: object
      required: [round, turns, results]
      properties:
        round: { type: integer, minimum: 1 }
        turns: { type: integer }
        results:
          type: array
          description: For this round alone, in entry order.
          items: { $ref: "#/components/schemas/Result" }

    LogEntry:
      type: object
      description: What one seat printed during one turn.
      required: [round, turn, seat, source, text]
      properties:
        round: { type: integer, minimum: 1 }
        turn: { type: integer, minimum: 0, description: 0 is before the first turn. }
        seat: { type: integer, minimum: 0 }
        source:
          type: string
          enum: [bot, server]
          description: "`server` marks a note that the bot cannot have forged, such as a forfeit's reason."
        text: { type: string, description: With its line ends. }

    Attempt:
      type: object
      required: [attempt, worker, version, rules_version, sandbox, started_at, ended_at, outcome, error]
      properties:
        attempt: { type: integer }
        worker: { type: string, description: "HOST:PID." }
        version: { type: [string, "null"], description: That worker's version of Tankard. }
        rules_version: { type: [string, "null"] }
        sandbox: { enum: [namespaces, landlock, null] }
        started_at: { $ref: "#/components/schemas/Time" }
        ended_at: { anyOf: [{ $ref: "#/components/schemas/Time" }, { type: "null" }] }
        outcome:
          enum: [running, finished, returned, cancelled, failed, expired]
          description: A worker that stops returns its matches; one that dies lets them expire.
        error: { type: [string, "null"], description: Why it was lost. }

    BatchRequest:
      description: The settings are those of a MatchRequest.
      type: object
      required: [bots, opponents]
      additionalProperties: false
      properties:
        bots: { type: array, items: { $ref: "#/components/schemas/Mention" } }
        opponents:
          type: array
          items: { type: [integer, string, array] }
          description: Each is a Mention, or for a melee a list of them.
        title: { type: string }
        preset: { type: string }
        repeats: { type: integer, description: "1 by default. A batch has at most 50,000 matches." }
        seed:
          type: integer
          description: With one, all the bots meet an opponent on the same seeds.
        rules: { $ref: "#/components/schemas/WantedRules" }
        rounds: { type: integer }
        width: { type: integer }
        height: { type: integer }
        gun_cooling: { type: number }
        inactivity_turns: { type: integer }
        sentry_border: { type: integer }
        hide_names: { type: boolean }
        turn_budget_ms: { type: [number, "null"] }
        turn_timeout_ms: { type: integer }
        memory: { type: boolean, description: "Each bot keeps its data directory, and so the matches are played one at a time." }

    MatchCounts:
      type: object
      required: [total, queued, running, finished, failed, cancelled]
      properties:
        total: { type: integer }
        queued: { type: integer }
        running: { type: integer }
        finished: { type: integer }
        failed: { type: integer }
        cancelled: { type: integer }

    Batch:
      type: object
      required: [id, title, owner, comparison, state, matches, bots, opponents, repeats, rules,
                 rounds, width, height, gun_cooling, inactivity_turns, sentry_border, hide_names,
                 turn_budget_ms, turn_timeout_ms, seed, created_at, memory, verdict, contenders]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        title: { type: string }
        owner: { type: string }
        comparison: { type: boolean }
        state:
          enum: [running, finished, failed, cancelled]
          description: Only a comparison can fail; see `matches` for those that did.
        matches: { $ref: "#/components/schemas/MatchCounts" }
        bots: { type: array, items: { $ref: "#/components/schemas/Id" } }
        opponents: { type: array, items: { type: array, items: { $ref: "#/components/schemas/Id" } } }
        repeats: { type: integer }
        rules: { $ref: "#/components/schemas/Rules" }
        rounds: { type: integer }
        width: { type: integer }
        height: { type: integer }
        gun_cooling: { type: number }
        inactivity_turns: { type: integer }
        sentry_border: { type: integer }
        hide_names: { type: boolean }
        turn_budget_ms: { type: [number, "null"] }
        turn_timeout_ms: { type: integer }
        seed: { type: [integer, "null"] }
        created_at: { $ref: "#/components/schemas/Time" }
        memory: { type: boolean, description: Whether each bot keeps its data directory from match to match. }
        verdict: { enum: [better, worse, same, inconclusive, null], description: Of a finished comparison. }
        contenders: { type: array, items: { $ref: "#/components/schemas/Identity" }, description: "The same as `bots`, with their names." }

    BatchSummary:
      type: object
      required: [bot_id, name, version, aps, aps_ci, survival, battles]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        aps: { type: number }
        aps_ci: { type: [number, "null"] }
        survival: { type: number }
        battles: { type: integer }
        opponents:
          type: array
          items: { $ref: "#/components/schemas/BatchSummary" }
          description: The same measures, of the bot against each.

    BatchResult:
      type: object
      required: [match_id, seed, bot_id, name, version, rank, score, survival, last_survivor_bonus,
                 bullet_damage, bullet_bonus, ram_damage, ram_bonus, firsts, seconds, thirds,
                 skipped_turns, outcome, rules]
      properties:
        match_id: { $ref: "#/components/schemas/Id" }
        seed: { type: integer }
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        rank: { type: integer }
        score: { type: integer }
        survival: { type: integer }
        last_survivor_bonus: { type: integer }
        bullet_damage: { type: integer }
        bullet_bonus: { type: integer }
        ram_damage: { type: integer }
        ram_bonus: { type: integer }
        firsts: { type: integer }
        seconds: { type: integer }
        thirds: { type: integer }
        skipped_turns: { type: integer }
        outcome: { $ref: "#/components/schemas/Outcome" }
        rules: { $ref: "#/components/schemas/Rules" }

    ComparisonRequest:
      type: object
      required: [candidate, baseline, opponents]
      additionalProperties: false
      properties:
        candidate: { $ref: "#/components/schemas/Mention" }
        baseline: { $ref: "#/components/schemas/Mention" }
        opponents:
          type: array
          items: { type: [integer, string, array] }
          description: Each is a Mention, or for a melee a list of them.
        title: { type: string }
        preset: { type: string }
        margin: { type: number, description: A difference of fewer points is no real one; 1 by default. }
        confidence: { type: number, description: From 0.5 to 0.9999; 0.95 by default. }
        max_pairs: { type: integer, description: "At most 10,000; 1,000 by default." }
        seed: { type: integer }
        rules: { $ref: "#/components/schemas/WantedRules" }
        rounds: { type: integer }
        width: { type: integer }
        height: { type: integer }
        gun_cooling: { type: number }
        inactivity_turns: { type: integer }
        sentry_border: { type: integer }
        hide_names: { type: boolean }
        turn_budget_ms: { type: [number, "null"] }
        turn_timeout_ms: { type: integer }

    RangeStats:
      type: object
      description: The shots fired at such a distance from the nearest enemy.
      required: [from, to, shots, hits, hit_rate]
      properties:
        from: { type: integer }
        to: { type: [integer, "null"] }
        shots: { type: integer }
        hits: { type: integer, description: Bullets that hit a tank. }
        hit_rate: { type: [number, "null"], description: A percentage. }

    RoundStats:
      type: object
      required: [round, shots, hits, hit_rate]
      properties:
        round: { type: integer }
        shots: { type: integer }
        hits: { type: integer, description: Bullets that hit a tank. }
        hit_rate: { type: [number, "null"], description: A percentage. }

    Stats:
      type: object
      required: [shots, hits, hit_rate, friendly_hits, wall_hits, rams, damage_dealt, damage_taken,
                 mean_firepower, mean_distance, turns, skipped_turns, by_distance]
      properties:
        shots: { type: integer }
        hits: { type: integer, description: Bullets that hit a tank. }
        hit_rate: { type: [number, "null"], description: A percentage. }
        friendly_hits: { type: integer, description: Those of the hits that were on its own team. }
        wall_hits: { type: integer, description: How often the tank drove into a wall. }
        rams: { type: integer }
        damage_dealt: { type: number, description: By bullets. }
        damage_taken: { type: number, description: From bullets. }
        mean_firepower: { type: [number, "null"] }
        mean_distance: { type: [number, "null"], description: To the nearest living enemy. }
        turns: { type: integer, description: In which it and an enemy were both alive. }
        skipped_turns: { type: [integer, "null"], description: Null for a team's member in a match from an earlier release. }
        by_distance: { type: array, items: { $ref: "#/components/schemas/RangeStats" } }

    SeatStats:
      type: object
      required: [seat, entrant, bot_id, name, version, shots, hits, hit_rate, friendly_hits,
                 wall_hits, rams, damage_dealt, damage_taken, mean_firepower, mean_distance, turns,
                 skipped_turns, by_distance, by_round, map]
      properties:
        seat: { type: integer }
        entrant: { type: integer }
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        shots: { type: integer }
        hits: { type: integer, description: Bullets that hit a tank. }
        hit_rate: { type: [number, "null"], description: A percentage. }
        friendly_hits: { type: integer, description: Those of the hits that were on its own team. }
        wall_hits: { type: integer, description: How often the tank drove into a wall. }
        rams: { type: integer }
        damage_dealt: { type: number, description: By bullets. }
        damage_taken: { type: number, description: From bullets. }
        mean_firepower: { type: [number, "null"] }
        mean_distance: { type: [number, "null"], description: To the nearest living enemy. }
        turns: { type: integer, description: In which it and an enemy were both alive. }
        skipped_turns: { type: [integer, "null"], description: Null for a team's member in a match from an earlier release. }
        by_distance: { type: array, items: { $ref: "#/components/schemas/RangeStats" } }
        by_round: { type: array, items: { $ref: "#/components/schemas/RoundStats" } }
        map: { type: array, items: { type: array, items: { type: integer } }, description: "The turns spent in each cell of the battlefield, row by row from the bottom." }

    BatchStats:
      type: object
      required: [bot_id, name, version, matches, stats, opponent_stats]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        matches: { type: integer }
        stats: { $ref: "#/components/schemas/Stats" }
        opponent_stats: { $ref: "#/components/schemas/Stats" }
        opponents: { type: array, items: { $ref: "#/components/schemas/BatchStats" }, description: "The same against each opponent, which the item then names." }

    PairSide:
      type: object
      required: [match_id, aps, stats, opponent_stats]
      properties:
        match_id: { $ref: "#/components/schemas/Id" }
        aps: { type: number }
        stats: { anyOf: [{ $ref: "#/components/schemas/Stats" }, { type: "null" }] }
        opponent_stats: { anyOf: [{ $ref: "#/components/schemas/Stats" }, { type: "null" }] }

    Pair:
      type: object
      required: [pair, difference, candidate, baseline]
      properties:
        pair: { type: integer }
        difference: { type: number }
        candidate: { $ref: "#/components/schemas/PairSide" }
        baseline: { $ref: "#/components/schemas/PairSide" }

    RerunRequest:
      type: object
      additionalProperties: false
      properties:
        debug: { type: boolean, description: Record the bots' drawings. }
        seat: { type: integer, description: "A seat of the entrant that `bot` replaces." }
        bot: { type: [integer, string], description: "Another version, by its id or name." }

    Parting:
      type: object
      required: [round, turn]
      properties:
        round: { type: integer }
        turn: { type: [integer, "null"], description: Null if the first match's replay was pruned. }

    StartData:
      type: object
      required: [entrant, zip]
      properties:
        entrant: { type: integer }
        zip: { type: string, description: In base64. }

    Script:
      type: object
      required: [seeds, delays, saved_data]
      properties:
        seeds: { type: array, items: { type: integer }, description: "Of each seat's random numbers." }
        delays: { type: array, items: { type: array, items: { type: integer } }, description: "Each is a round, a turn, a seat, and how many turns late its orders were." }
        saved_data: { type: array, items: { $ref: "#/components/schemas/StartData" } }

    Identity:
      type: object
      required: [bot_id, name, version]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }

    Mover:
      type: object
      required: [bot_id, name, version, aps, baseline_aps, difference, pairs]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        aps: { type: number }
        baseline_aps: { type: number }
        difference: { type: number }
        pairs: { type: integer }

    Comparison:
      type: object
      required: [id, state, candidate, baseline, verdict, difference, low, high, pairs, max_pairs,
                 margin, confidence, movers, batch]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        state: { enum: [running, finished, failed, cancelled] }
        candidate: { $ref: "#/components/schemas/Identity" }
        baseline: { $ref: "#/components/schemas/Identity" }
        verdict:
          enum: [better, worse, same, inconclusive, null]
          description: Of the candidate; null until it has finished.
        difference:
          type: [number, "null"]
          description: The candidate's share less the baseline's, in points.
        low: { type: [number, "null"] }
        high: { type: [number, "null"] }
        pairs: { type: integer }
        max_pairs: { type: integer }
        margin: { type: number }
        confidence: { type: number }
        movers:
          type: array
          items: { $ref: "#/components/schemas/Mover" }
          description: The opponents, by how much they moved.
        batch: { $ref: "#/components/schemas/Batch" }

    Preset:
      type: object
      required: [name, parent, target_battles, entrants, team_size, code_size_limit, rules, rounds,
                 width, height, gun_cooling, inactivity_turns, sentry_border, hide_names,
                 turn_budget_ms, turn_timeout_ms, memory]
      properties:
        name: { type: string }
        parent: { type: [string, "null"], description: What it is a weight class of. }
        target_battles: { type: integer }
        entrants: { type: integer }
        team_size:
          type: integer
          description: 1 admits single bots; more admits teams of up to so many.
        code_size_limit: { type: [integer, "null"], description: "A bot's code size must lie below it." }
        rules: { $ref: "#/components/schemas/Rules" }
        rounds: { type: integer }
        width: { type: integer }
        height: { type: integer }
        gun_cooling: { type: number }
        inactivity_turns: { type: integer }
        sentry_border: { type: integer }
        hide_names: { type: boolean }
        turn_budget_ms: { type: [number, "null"] }
        turn_timeout_ms: { type: integer }
        memory: { type: boolean, description: For a ladder. }

    LadderRequest:
      type: object
      required: [slug]
      additionalProperties: false
      properties:
        slug: { $ref: "#/components/schemas/Slug" }
        preset: { type: string, description: The other fields override it. }
        title: { type: string }
        description: { type: string }
        parent:
          type: string
          description: Makes it a weight class of that ladder, with the same matches.
        entrants: { type: integer, description: In each match. }
        team_size:
          type: integer
          description: 1 admits single bots; more admits teams of up to so many.
        code_size_limit: { type: [integer, "null"], description: "A bot's code size must lie below it." }
        rules:
          $ref: "#/components/schemas/WantedRules"
          description: Without any they follow its entries, until its first result or key fixes them.
        rounds: { type: integer }
        width: { type: integer }
        height: { type: integer }
        gun_cooling: { type: number }
        inactivity_turns: { type: integer }
        sentry_border: { type: integer }
        hide_names: { type: boolean }
        turn_budget_ms: { type: [number, "null"] }
        turn_timeout_ms: { type: integer }
        target_battles: { type: integer }
        target_ci: { type: number }
        paused: { type: boolean }
        open: { type: boolean }
        shares_files: { type: boolean }
        min_client: { $ref: "#/components/schemas/MinClient" }
        memory: { type: boolean, description: Each bot keeps its data directory. It is on by default with RoboRumble's presets. }

    MinClient:
      type: string
      default: 1.10.3
      description: The oldest release of Robocode whose clients' results count.

    Ladder:
      type: object
      required: [slug, title, description, parent, state, bots, entrants, team_size,
                 code_size_limit, rules, rounds, width, height, gun_cooling, inactivity_turns,
                 sentry_border, hide_names, turn_budget_ms, turn_timeout_ms, target_battles,
                 target_ci, paused, open, shares_files, min_client, created_at, memory]
      properties:
        slug: { $ref: "#/components/schemas/Slug" }
        title: { type: string }
        description: { type: string }
        parent: { type: [string, "null"] }
        state:
          enum: [waiting, playing, idle, paused]
          description: It waits for bots that it can play, and idles at its target.
        bots: { type: integer, description: The active ones. }
        entrants: { type: integer }
        team_size:
          type: integer
          description: 1 admits single bots; more admits teams of up to so many.
        code_size_limit: { type: [integer, "null"], description: "A bot's code size must lie below it." }
        rules: { $ref: "#/components/schemas/Rules" }
        rounds: { type: integer }
        width: { type: integer }
        height: { type: integer }
        gun_cooling: { type: number }
        inactivity_turns: { type: integer }
        sentry_border: { type: integer }
        hide_names: { type: boolean }
        turn_budget_ms: { type: [number, "null"] }
        turn_timeout_ms: { type: integer }
        target_battles:
          type: integer
          description: A bot that has met everyone rests once it has so many battles.
        target_ci:
          type: [number, "null"]
          description: Or once the interval of its APS is this narrow.
        paused: { type: boolean }
        open: { type: boolean, description: Whether authors may enter their bots. }
        shares_files: { type: boolean, description: Entering gives the jar to the holders of its keys. }
        min_client: { $ref: "#/components/schemas/MinClient" }
        created_at: { $ref: "#/components/schemas/Time" }
        memory: { type: boolean, description: Whether each bot keeps its data directory from match to match. }

    Force:
      type: boolean
      description: Enters a bot whatever its trial finds. Without it, a failed trial is a 409.

    Publish:
      type: boolean
      description: >-
        Makes a private bot public, if the entry is accepted; its earlier matches stay private.
        Without it, that is a 422.

    OnTrial:
      type: boolean
      description: >-
        It was entered before its trial ended. If the trial fails, the entry is undone, and the
        version that it replaced comes back.

    Entry:
      type: object
      required: [bot_id, name, version, owner, state, shares_file, on_trial, entered_at, retired_at]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        owner: { type: string }
        state: { enum: [active, retired] }
        shares_file:
          type: boolean
          description: Whether the holders of the ladder's keys can download its jar.
        on_trial: { $ref: "#/components/schemas/OnTrial" }
        entered_at: { $ref: "#/components/schemas/Time" }
        retired_at: { type: [string, "null"], format: date-time }
        notice: { type: string, description: "On entering, what the author should know." }
        standing: { $ref: "#/components/schemas/EntryStanding" }

    EntryWithStanding:
      allOf: [{ $ref: "#/components/schemas/Entry" }]
      required: [standing]

    EntryStanding:
      description: >-
        A retired bot is measured against those that are active now, and has no rank, ANPP or Vote.
      type: object
      required: [rank, aps, aps_ci, pwin, anpp, vote, survival, pairings, battles, latest_at,
                 estimate, estimate_ci, provisional]
      properties:
        rank: { type: [integer, "null"] }
        aps: { type: [number, "null"] }
        aps_ci: { type: [number, "null"] }
        pwin: { type: [number, "null"] }
        anpp: { type: [number, "null"] }
        vote: { type: [number, "null"] }
        survival: { type: [number, "null"] }
        pairings: { type: integer }
        battles: { type: integer }
        latest_at: { type: [string, "null"], format: date-time }
        estimate: { type: [number, "null"], description: What its APS will be once it has met everyone. The rank follows it. }
        estimate_ci: { type: [number, "null"], description: Half the width of its 95% interval. }
        provisional: { type: boolean, description: It has yet to meet more than one in 50 of its opponents. }

    Standing:
      description: >-
        Measures are percentages, and null where undefined. Bots without a pairing come last.
      type: object
      required: [rank, bot_id, name, version, aps, aps_ci, pwin, anpp, vote, survival, pairings,
                 battles, latest_at, estimate, estimate_ci, provisional]
      properties:
        rank: { type: integer }
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        aps: { type: [number, "null"] }
        aps_ci: { type: [number, "null"] }
        pwin: { type: [number, "null"] }
        anpp: { type: [number, "null"] }
        vote: { type: [number, "null"] }
        survival: { type: [number, "null"] }
        pairings: { type: integer }
        battles: { type: integer }
        latest_at: { type: [string, "null"], format: date-time }
        estimate: { type: [number, "null"], description: What its APS will be once it has met everyone. The rank follows it. }
        estimate_ci: { type: [number, "null"], description: Half the width of its 95% interval. }
        provisional: { type: boolean, description: It has yet to meet more than one in 50 of its opponents. }

    Pairing:
      description: The rank and the name are the opponent's; the measures are the bot's against it.
      type: object
      required: [rank, bot_id, name, version, aps, aps_ci, npp, survival, knnpbi, battles,
                 latest_at, imported_battles]
      properties:
        rank: { type: integer }
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        aps: { type: number }
        aps_ci: { type: [number, "null"] }
        npp: { type: [number, "null"] }
        survival: { type: number }
        knnpbi: { type: [number, "null"] }
        battles: { type: integer }
        latest_at: { $ref: "#/components/schemas/Time" }
        imported_battles: { type: integer, description: How many of the battles were imported. }

    HistoryPoint:
      type: object
      required: [time, bot_id, name, version, rank, aps, estimate, estimate_ci]
      properties:
        time: { $ref: "#/components/schemas/Time" }
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        rank: { type: integer }
        aps: { type: number }
        estimate: { type: [number, "null"] }
        estimate_ci: { type: [number, "null"] }

    CommonSide:
      type: object
      required: [bot_id, name, version, aps, aps_ci, pwin, survival, pairings, battles, latest_at]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        aps: { type: [number, "null"] }
        aps_ci: { type: [number, "null"] }
        pwin: { type: [number, "null"] }
        survival: { type: [number, "null"] }
        pairings: { type: integer }
        battles: { type: integer }
        latest_at: { type: [string, "null"], format: date-time }

    CommonOpponent:
      type: object
      required: [rank, bot_id, name, version, aps, rival_aps, difference, survival, rival_survival,
                 battles, rival_battles]
      properties:
        rank: { type: integer }
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        aps: { type: number }
        rival_aps: { type: number }
        difference: { type: number }
        survival: { type: number }
        rival_survival: { type: number }
        battles: { type: integer }
        rival_battles: { type: integer }

    CommonOpponents:
      type: object
      required: [bot, rival, difference, low, high, verdict, opponents]
      properties:
        bot: { $ref: "#/components/schemas/CommonSide" }
        rival: { $ref: "#/components/schemas/CommonSide" }
        difference: { type: [number, "null"] }
        low: { type: [number, "null"] }
        high: { type: [number, "null"] }
        verdict: { enum: [better, worse, tie, null] }
        opponents: { type: array, items: { $ref: "#/components/schemas/CommonOpponent" } }

    SettlingPoint:
      type: object
      description: The estimate that its first so many pairings give.
      required: [pairings, estimate, estimate_ci]
      properties:
        pairings: { type: integer }
        estimate: { type: number }
        estimate_ci: { type: number }

    PreviousVersion:
      type: object
      description: It is measured against the bots that are active now.
      required: [bot_id, name, version, estimate, estimate_ci]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        estimate: { type: [number, "null"] }
        estimate_ci: { type: [number, "null"] }

    Progress:
      type: object
      required: [settling, previous, change, change_ci, verdict, movers]
      properties:
        settling: { type: array, items: { $ref: "#/components/schemas/SettlingPoint" } }
        previous: { anyOf: [{ $ref: "#/components/schemas/PreviousVersion" }, { type: "null" }] }
        change: { type: [number, "null"], description: Its estimate less the previous version's. }
        change_ci: { type: [number, "null"], description: Half the width of its 95% interval. }
        verdict: { enum: [better, worse, tie, null] }
        movers: { type: array, items: { $ref: "#/components/schemas/CommonOpponent" }, description: "The ten that moved most. The rival is the previous version." }

    LadderResult:
      type: object
      required: [id, bot_id, name, version, score, firsts, rival_id, rival_name, rival_version,
                 rival_score, rival_firsts, share, void, match_id, key_id, uploader, recorded_at,
                 client, imported, battles]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        score: { type: [integer, "null"] }
        firsts: { type: integer }
        rival_id: { $ref: "#/components/schemas/Id" }
        rival_name: { type: string }
        rival_version: { type: string }
        rival_score: { type: [integer, "null"] }
        rival_firsts: { type: integer }
        share: { type: number }
        void: { type: boolean }
        match_id:
          type: [integer, "null"]
          description: Null for an imported result, and for an uploaded one, which has the next two.
        key_id: { type: [integer, "null"] }
        uploader: { type: [string, "null"] }
        client:
          type: [string, "null"]
          description: The Robocode release of the client that uploaded it, where that is known.
        recorded_at: { $ref: "#/components/schemas/Time" }
        imported: { type: boolean, description: "It stands for all the battles that the pairing had at the source, and has no scores." }
        battles: { type: integer, description: 1 unless it is imported. }

    RumbleKey:
      type: object
      required: [id, note, created_at, revoked_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        note: { type: string }
        created_at: { $ref: "#/components/schemas/Time" }
        revoked_at: { type: [string, "null"], format: date-time }
        key:
          type: string
          description: Only the answer that makes it has it; a replayed one does not.
        client_settings:
          type: object
          additionalProperties: { type: string }
          description: With the key, the four URLs for the client's settings file.

    RumbleRow:
      description: Measures have two decimals, and are -1 where undefined.
      type: object
      required: [name, flag, APS, APS_CI, survival, battles, latest]
      properties:
        name: { type: string }
        flag: { type: string }
        rank: { type: integer }
        APS: { type: number }
        APS_CI: { type: number }
        survival: { type: number }
        PWIN: { type: number }
        ANPP: { type: number }
        vote: { type: number }
        NPP: { type: number }
        KNNPBI: { type: number }
        pairings: { type: integer }
        battles: { type: integer }
        latest: { type: string }
        pairingsList: { type: array, items: { $ref: "#/components/schemas/RumbleRow" } }

    ImportReport:
      type: object
      required: [entered, bot_ids, wanted, skipped]
      properties:
        entered: { type: integer, description: How many bots were new to the ladder. }
        bot_ids: { type: array, items: { $ref: "#/components/schemas/Id" }, description: "The ranked bots, or the one whose details these were." }
        wanted: { type: array, items: { type: string }, description: "The ranked bots whose details are missing or out of date." }
        skipped:
          type: array
          items:
            type: object
            required: [name, reason]
            properties: { name: { type: string }, reason: { type: string } }

    BanRequest:
      type: object
      description: It has one of `bot`, `name` and `account`.
      required: [reason]
      additionalProperties: false
      properties:
        bot: { $ref: "#/components/schemas/Mention" }
        name: { type: string, description: "All of its versions, now and later." }
        account: { type: string }
        reason: { type: string, description: Whoever is refused is told it. }

    Ban:
      type: object
      required: [id, bot, name, account, reason, banned_by, created_at, versions]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        bot: { anyOf: [{ $ref: "#/components/schemas/Identity" }, { type: "null" }] }
        name: { type: [string, "null"] }
        account: { type: [string, "null"] }
        reason: { type: string }
        banned_by: { type: string }
        created_at: { $ref: "#/components/schemas/Time" }
        versions: { type: integer, description: "How many stored versions it covers. With 0, check its spelling." }

    Voiding:
      type: object
      required: [id, criteria, reason, results, account, created_at, undone_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        criteria:
          type: object
          additionalProperties: true
          description: Those that the request gave.
        reason: { type: string }
        results: { type: integer, description: How many it held when it was made. }
        account: { type: string }
        created_at: { $ref: "#/components/schemas/Time" }
        undone_at: { type: [string, "null"], format: date-time }

    TournamentRequest:
      type: object
      required: [slug]
      additionalProperties: false
      properties:
        slug: { $ref: "#/components/schemas/Slug" }
        format:
          enum: [round-robin, single-elimination, double-elimination, melee]
          description: Single elimination by default.
        title: { type: string }
        description: { type: string }
        preset: { type: string }
        matches_per_bout: { type: integer, description: "From 1, the default, to 25." }
        seeding: { enum: [entry, random, ladder] }
        ladder: { type: string, description: Whose standings seed it. }
        open: { type: boolean }
        deadline: { $ref: "#/components/schemas/Time", description: When it starts by itself. }
        team_size:
          type: integer
          description: 1 admits single bots; more admits teams of up to so many.
        code_size_limit: { type: [integer, "null"], description: "A bot's code size must lie below it." }
        rules: { $ref: "#/components/schemas/WantedRules" }
        rounds: { type: integer }
        width: { type: integer }
        height: { type: integer }
        gun_cooling: { type: number }
        inactivity_turns: { type: integer }
        sentry_border: { type: integer }
        hide_names: { type: boolean }
        turn_budget_ms: { type: [number, "null"] }
        turn_timeout_ms: { type: integer }
        members_only: { type: boolean, description: Only its members and its organiser see it. }
        entries_per_account: { type: [integer, "null"], description: "At this limit, a hand-in replaces its owner's last." }
        reveal: { enum: [live, by-hand] }
        reference_bots: { type: array, items: { type: [integer, string] }, description: "At most ten, which entrants may play and are graded against." }
        sealed: { type: boolean, description: "Private bots may enter, and stay private." }
        entrants: { type: integer, description: "Of a melee: the most bots in a heat, 10 by default." }
        heats: { type: integer, description: "Of a melee: how many each entry plays, 3 by default." }
        playoff: { type: integer, description: "Of a round robin: the places that go on to a knock-out." }
        copy_of: { type: string, description: "The slug of a tournament, whose settings are the defaults." }

    TournamentChanges:
      type: object
      description: Once it has started, only the first three and `reference_bots` can change.
      additionalProperties: false
      properties:
        title: { type: string }
        description: { type: string }
        open: { type: boolean }
        deadline: { type: [string, "null"], format: date-time, description: Null drops it. }
        members_only: { type: boolean, description: Only its members and its organiser see it. }
        entries_per_account: { type: [integer, "null"], description: "At this limit, a hand-in replaces its owner's last." }
        reveal: { enum: [live, by-hand] }
        reference_bots: { type: array, items: { type: [integer, string] }, description: "At most ten, which entrants may play and are graded against." }

    Tournament:
      type: object
      required: [slug, title, description, format, state, bots, winner, team_size, code_size_limit,
                 rules, rounds, width, height, gun_cooling, inactivity_turns, sentry_border,
                 hide_names, turn_budget_ms, turn_timeout_ms, matches_per_bout, seeding, ladder,
                 open, deadline, created_at, ended_at, entrants, heats, playoff, organiser,
                 members_only, rehearsal, sealed, entries_per_account, reveal, revealed_bouts,
                 cancel_reason, reference_bots, may_hand_in_late]
      properties:
        slug: { $ref: "#/components/schemas/Slug" }
        title: { type: string }
        description: { type: string }
        format: { enum: [round-robin, single-elimination, double-elimination, melee] }
        state: { enum: [entering, running, finished, cancelled] }
        bots: { type: integer }
        winner: { anyOf: [{ $ref: "#/components/schemas/Identity" }, { type: "null" }] }
        team_size:
          type: integer
          description: 1 admits single bots; more admits teams of up to so many.
        code_size_limit: { type: [integer, "null"], description: "A bot's code size must lie below it." }
        rules:
          $ref: "#/components/schemas/WantedRules"
          description: Null if it named none, until its entries are pinned.
        rounds: { type: integer }
        width: { type: integer }
        height: { type: integer }
        gun_cooling: { type: number }
        inactivity_turns: { type: integer }
        sentry_border: { type: integer }
        hide_names: { type: boolean }
        turn_budget_ms: { type: [number, "null"] }
        turn_timeout_ms: { type: integer }
        matches_per_bout: { type: integer }
        seeding: { enum: [entry, random, ladder] }
        ladder: { type: [string, "null"] }
        open: { type: boolean }
        deadline: { type: [string, "null"], format: date-time }
        created_at: { $ref: "#/components/schemas/Time" }
        ended_at: { type: [string, "null"], format: date-time }
        entrants: { type: integer }
        heats: { type: [integer, "null"] }
        playoff: { type: [integer, "null"] }
        organiser: { type: string }
        members_only: { type: boolean }
        rehearsal: { type: boolean }
        sealed: { type: boolean }
        entries_per_account: { type: [integer, "null"] }
        reveal: { enum: [live, by-hand] }
        revealed_bouts: { type: [integer, "null"], description: "The first so many. Null for all, and until then only its organiser sees it as finished." }
        cancel_reason: { type: [string, "null"] }
        reference_bots: { type: array, items: { $ref: "#/components/schemas/Identity" } }
        may_hand_in_late: { type: boolean, description: Of the caller. }

    RevealRequest:
      type: object
      description: Without a field it is the next bout.
      additionalProperties: false
      properties:
        bout: { type: integer, description: All up to this one. }
        round: { type: boolean, description: The rest of the next bout's round. }
        all: { type: boolean, description: Even what is yet to be played. }

    PracticeRequest:
      type: object
      required: [bot]
      additionalProperties: false
      properties:
        bot: { type: [integer, string] }
        reference: { type: integer, description: A reference bot's id. It may be left out if there is only one. }
        debug: { type: boolean }

    Member:
      type: object
      required: [account_id, account, display_name, email, roster_id, needs_link]
      properties:
        account_id: { $ref: "#/components/schemas/Id" }
        account: { type: string }
        display_name: { type: [string, "null"] }
        email: { type: [string, "null"], description: Only of an account that this organiser's roster made. }
        roster_id: { type: [string, "null"] }
        needs_link: { type: boolean, description: Whether it can have a sign-in link. }
        link: { type: string }

    SignInLinks:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/Member" } }

    RosterLine:
      type: object
      required: [line, display_name, email, roster_id, account, status]
      properties:
        line: { type: integer }
        display_name: { type: string }
        email: { type: string }
        roster_id: { type: string }
        account: { type: [string, "null"] }
        status: { enum: [new, known, member], description: "It needs a new account, has one, or is a member already." }

    RosterImport:
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $ref: "#/components/schemas/RosterLine" } }

    CorrectionRequest:
      type: object
      required: [kind]
      additionalProperties: false
      properties:
        kind: { enum: [disqualify, void, replay, award, late] }
        bot_id: { type: integer, description: "To disqualify, or to award the bout to." }
        bout: { type: integer, description: "To void, replay or award." }
        account: { type: string, description: "That may hand in late, once." }
        reason: { type: string }

    Correction:
      type: object
      required: [id, kind, bout, bot_id, account, reason, created_at, undone_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        kind: { enum: [disqualify, void, replay, award, late] }
        bout: { type: [integer, "null"] }
        bot_id: { type: [integer, "null"] }
        account: { type: [string, "null"] }
        reason: { type: string }
        created_at: { $ref: "#/components/schemas/Time" }
        undone_at: { type: [string, "null"], format: date-time }

    ReferenceShare:
      type: object
      required: [bot_id, name, version, share]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        share: { type: [number, "null"] }

    Grade:
      type: object
      required: [account, display_name, roster_id, bot_id, name, version, handed_in_at, trial,
                 place, disqualified, references, entered]
      properties:
        account: { type: string }
        display_name: { type: [string, "null"] }
        roster_id: { type: [string, "null"] }
        bot_id: { type: [integer, "null"], description: Null if nothing was handed in. }
        name: { type: [string, "null"] }
        version: { type: [string, "null"] }
        handed_in_at: { type: [string, "null"], format: date-time }
        trial: { type: [string, "null"], description: "Its outcome, or pending." }
        place: { type: [integer, "null"] }
        disqualified: { type: boolean }
        references: { type: array, items: { $ref: "#/components/schemas/ReferenceShare" } }
        entered: { type: boolean, description: False if there is no hand-in or it failed its trial. }

    TournamentEntry:
      type: object
      required: [bot_id, name, version, seed, owner, on_trial, entered_at, display_name,
                 disqualified]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        seed: { type: [integer, "null"] }
        owner: { type: string }
        on_trial: { $ref: "#/components/schemas/OnTrial" }
        entered_at: { $ref: "#/components/schemas/Time" }
        display_name: { type: [string, "null"], description: Only for members and the organiser. }
        disqualified: { type: boolean }

    SeededBot:
      type: object
      required: [bot_id, name, version, seed, owner, display_name]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        seed: { type: integer }
        owner: { type: string }
        display_name: { type: [string, "null"], description: Only for members and the organiser. }

    BoutSide:
      type: object
      required: [bot, winner_of, loser_of, wins, score, from_place]
      properties:
        bot:
          anyOf: [{ $ref: "#/components/schemas/SeededBot" }, { type: "null" }]
          description: Null for a bye, and until it is known.
        winner_of: { type: [integer, "null"], description: The bout that it comes from. }
        loser_of: { type: [integer, "null"] }
        wins: { type: integer }
        score: { type: integer }
        from_place: { type: [integer, "null"], description: The place in the round robin or the heats that it comes from. }

    Bout:
      type: object
      required: [bout, stage, round, state, sides, winner_id, walkover, void, match_ids]
      properties:
        bout: { type: integer }
        stage: { enum: [main, losers, final], description: A play-off is a final stage too. }
        round: { type: integer, description: From 1 in each stage. }
        state: { enum: [waiting, playing, decided, bye] }
        sides: { type: array, items: { $ref: "#/components/schemas/BoutSide" } }
        winner_id: { type: [integer, "null"], description: "Null for a draw, too." }
        walkover: { type: boolean }
        void: { type: boolean }
        match_ids: { type: array, items: { $ref: "#/components/schemas/Id" }, description: "Those that count, or will." }

    Placing:
      type: object
      required: [place, bot_id, name, version, seed, wins, draws, losses, points, share, owner,
                 display_name, disqualified]
      properties:
        place: { type: [integer, "null"], description: Null while it is still in a knock-out. }
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        seed: { type: integer }
        wins: { type: integer }
        draws: { type: integer }
        losses: { type: integer }
        points: { type: number }
        share: { type: [number, "null"] }
        owner: { type: string }
        display_name: { type: [string, "null"], description: Only for members and the organiser. }
        disqualified: { type: boolean }

    ChangeEvent:
      type: object
      required: [type]
      properties:
        type: { enum: [match, standings, ladder, tournament, batch, build, reset] }
        match_id: { $ref: "#/components/schemas/Id" }
        build_id: { $ref: "#/components/schemas/Id" }
        batch_id: { type: [integer, "null"] }
        ladder: { type: [string, "null"] }
        tournament: { type: [string, "null"] }
        state: { type: string }
        purpose: { type: string }

    Account:
      description: >-
        Admins have no quotas. The quota of matches counts those that are queued or running.
      type: object
      required: [id, name, role, disabled, has_password, quota_bots, quota_storage_mb,
                 quota_matches, used_bots, used_storage_bytes, used_matches, created_at,
                 display_name, email]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        role: { enum: [admin, organiser, author] }
        disabled: { type: boolean }
        has_password: { type: boolean }
        quota_bots: { type: [integer, "null"] }
        quota_storage_mb: { type: [integer, "null"] }
        quota_matches: { type: [integer, "null"] }
        used_bots: { type: integer }
        used_storage_bytes: { type: integer }
        used_matches: { type: integer }
        created_at: { $ref: "#/components/schemas/Time" }
        display_name: { type: [string, "null"] }
        email: { type: [string, "null"] }

    Session:
      type: object
      required: [account, registration, members_only]
      properties:
        account: { anyOf: [{ $ref: "#/components/schemas/Account" }, { type: "null" }] }
        registration: { enum: [closed, invitation, open] }
        members_only: { type: boolean }

    Token:
      type: object
      required: [id, name, account, created_at, expires_at, last_used_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        account: { type: string }
        created_at: { $ref: "#/components/schemas/Time" }
        expires_at: { type: [string, "null"], format: date-time }
        last_used_at: { type: [string, "null"], format: date-time }
        token:
          type: string
          description: Only the answer that makes it has it; a replayed one does not.

    Invitation:
      type: object
      required: [id, note, used_by, created_at, expires_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        note: { type: string }
        used_by: { type: [string, "null"] }
        created_at: { $ref: "#/components/schemas/Time" }
        expires_at: { $ref: "#/components/schemas/Time" }
        invitation:
          type: string
          description: Only the answer that makes it has it; a replayed one does not.
        link: { type: string, description: Likewise. }

    AuditEntry:
      type: object
      required: [id, account, method, path, request, location, created_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        account: { type: string }
        method: { type: string }
        path: { type: string }
        request:
          type: object
          additionalProperties: true
          description: Its fields and parameters, without secrets.
        location: { type: [string, "null"], description: What it made. }
        created_at: { $ref: "#/components/schemas/Time" }

    Cue:
      type: object
      required: [id, round, kind, from, to, ms, caption]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        round: { type: integer }
        kind: { enum: [delay, pause, skip] }
        from: { type: integer }
        to: { type: integer }
        ms: { type: [integer, "null"] }
        caption: { type: string }

    TimelineCue:
      type: object
      required: [kind, from, to, ms, caption]
      properties:
        kind: { enum: [delay, pause, skip] }
        from: { type: integer }
        to: { type: integer }
        ms: { type: [integer, "null"] }
        caption: { type: string }

    TimelineMark:
      type: object
      required: [turn, type, seat]
      properties:
        turn: { type: integer }
        type: { enum: [hit, death] }
        seat: { type: integer, description: The one that suffered it. }

    TimelineSeat:
      type: object
      required: [name, entrant, color, team]
      properties:
        name: { type: string }
        entrant: { type: integer, description: Its index among the entrants. }
        color: { type: string }
        team: { type: [string, "null"], description: Null unless its entrant has several tanks. }

    Timeline:
      type: object
      required: [turns, seats, energy, energy_step, marks, cues]
      properties:
        turns: { type: integer }
        seats: { type: array, items: { $ref: "#/components/schemas/TimelineSeat" } }
        energy:
          type: array
          items: { type: array, items: { type: number } }
          description: By seat; from turn 1, at every `energy_step` turns.
        energy_step: { type: integer }
        marks: { type: array, items: { $ref: "#/components/schemas/TimelineMark" } }
        cues:
          type: array
          items: { $ref: "#/components/schemas/TimelineCue" }
          description: All that apply, the automatic ones too.

    NewsBot:
      type: object
      required: [bot_id, name, version]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }

    LadderNews:
      type: object
      description: The rival is the version that the bot replaces, the bot just below it, or the last leader.
      required: [ladder, title, bot, rival, rank, estimate]
      properties:
        ladder: { $ref: "#/components/schemas/Slug" }
        title: { type: string, description: The ladder's. }
        bot: { $ref: "#/components/schemas/NewsBot" }
        rival: { anyOf: [{ $ref: "#/components/schemas/NewsBot" }, { type: "null" }] }
        rank: { type: [integer, "null"] }
        estimate: { type: [number, "null"] }

    News:
      type: object
      required: [id, type, timestamp, text, data]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        type: { enum: [ladder.version, ladder.settled, ladder.leader] }
        timestamp: { type: string, format: date-time }
        text: { type: string }
        data: { $ref: "#/components/schemas/LadderNews" }

    RankChange:
      type: object
      required: [bot_id, name, version, rank, earlier_rank]
      properties:
        bot_id: { $ref: "#/components/schemas/Id" }
        name: { type: string }
        version: { type: string }
        rank: { type: integer }
        earlier_rank: { type: [integer, "null"], description: Its own or its last version's. Null for a newcomer. }

    WebhookRequest:
      type: object
      required: [url]
      additionalProperties: false
      properties:
        url: { type: string }
        format: { enum: [json, slack, discord] }
        events: { type: array, items: { enum: [ladder.version, ladder.settled, ladder.leader, tournament.started, tournament.finished, tournament.cancelled, match.finished] }, description: "All but `match.finished` by default." }
        ladder: { type: string, description: "A slug, for that ladder's events alone." }

    Webhook:
      type: object
      required: [id, url, format, events, ladder, failures, pending, created_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        url: { type: string }
        format: { enum: [json, slack, discord] }
        events: { type: array, items: { enum: [ladder.version, ladder.settled, ladder.leader, tournament.started, tournament.finished, tournament.cancelled, match.finished] } }
        ladder: { type: [string, "null"] }
        failures: { type: integer, description: In a row. }
        pending: { type: integer }
        created_at: { type: string, format: date-time }
        secret: { type: string, description: Only when it is made. }

    Delivery:
      type: object
      required: [id, type, data, state, attempts, outcome, created_at, due_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        type: { type: string }
        data: { type: object }
        state: { enum: [pending, delivered, failed] }
        attempts: { type: integer }
        outcome: { type: [string, "null"], description: Of the last attempt. }
        created_at: { type: string, format: date-time }
        due_at: { type: [string, "null"], format: date-time }

    RuntimeName:
      enum: [python, java]

    Runtime:
      type: object
      required: [name, workers, api_version, packages]
      properties:
        name: { $ref: "#/components/schemas/RuntimeName" }
        workers: { type: integer, description: How many have it. With none its bots cannot play. }
        api_version: { type: [string, "null"], description: The oldest Bot API among them. }
        packages:
          type: array
          description: What bots may import besides. Every one of those workers has these.
          items:
            type: object
            required: [name, version]
            properties:
              name: { type: string }
              version: { type: string }

    Worker:
      type: object
      required: [name, version, sandbox, runtimes, slots, started_at, seen_at, match_ids]
      properties:
        name: { type: string }
        version: { type: string }
        sandbox: { enum: [namespaces, landlock, null], description: What confines its robots. }
        runtimes: { type: array, items: { $ref: "#/components/schemas/RuntimeName" } }
        slots: { type: integer }
        started_at: { $ref: "#/components/schemas/Time" }
        seen_at: { $ref: "#/components/schemas/Time" }
        match_ids: { type: array, items: { $ref: "#/components/schemas/Id" } }

    Share:
      type: object
      required: [kind, name, queued, running]
      properties:
        kind: { enum: [account, ladder, tournament] }
        name: { type: string }
        queued: { type: integer }
        running: { type: integer }

    Queue:
      type: object
      required: [workers, shares]
      properties:
        workers: { type: array, items: { $ref: "#/components/schemas/Worker" } }
        shares: { type: array, items: { $ref: "#/components/schemas/Share" } }
