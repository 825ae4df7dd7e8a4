openapi: 3.1.0
info:
  title: Tankard
  version: "1"
  summary: A tournament server for Robocode.
  description: |
    Upload bots, queue matches, and read their results and recordings.

    Rounds and turns count from 1, seats from 0. Integers stay below 2^53. Clients must tolerate new
    fields and new enum values. The server, in turn, refuses unknown fields and parameters, so that
    a typing mistake is never silently ignored. Every GET also answers HEAD.
servers:
  - url: /
security:
  - {}
  - token: []
tags:
  - name: bots
  - name: matches
  - name: arenas
  - name: server

paths:
  /api/v1/bots:
    post:
      operationId: uploadBot
      tags: [bots]
      summary: Upload a bot, or register a remote one
      description: >-
        An upload is a classic robot's or team's jar, or a zip of a Tank Royale bot's folder, of at
        most 16 MiB. A name and version stand for the same bytes for good. A body that is a JSON
        object registers a remote bot instead.
      security: [{ token: [] }]
      parameters:
        - name: robot
          in: query
          description: The class of the robot, or the name of the team, if the jar holds several.
          schema: { type: string }
        - name: trial
          in: query
          description: Whether to queue a trial of a new bot. The answer never waits for it.
          schema: { type: boolean, default: true }
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody:
        required: true
        content:
          application/java-archive: {}
          application/zip: {}
          application/octet-stream: {}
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
              description: One part, under any name.
              required: [file]
              properties:
                file: { type: string, contentMediaType: application/java-archive }
      responses:
        "201":
          description: The new bot.
          headers: { Location: { $ref: "#/components/headers/Location" } }
          content: { application/json: { schema: { $ref: "#/components/schemas/Bot" } } }
        "200":
          description: These bytes were uploaded before, as this bot.
          headers: { Location: { $ref: "#/components/headers/Location" } }
          content: { application/json: { schema: { $ref: "#/components/schemas/Bot" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "409":
          $ref: "#/components/responses/Conflict"
          description: Other bytes have this name and version.
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Invalid" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listBots
      tags: [bots]
      summary: List bots, newest first
      parameters:
        - { name: name, in: query, description: The exact name., schema: { type: string } }
        - { name: version, in: query, description: The exact version., schema: { type: string } }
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

  /api/v1/bots/{id}/file:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: downloadBot
      tags: [bots]
      summary: Download a bot's upload
      security: [{ token: [] }]
      responses:
        "200":
          description: The bytes that were uploaded.
          headers:
            Content-Disposition: { required: true, schema: { type: string } }
          content: { application/java-archive: {}, application/zip: {} }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/bots/{id}/secret:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      operationId: replaceSecret
      tags: [bots]
      summary: Give a remote bot a new secret
      description: The old one no longer lets it connect. A connection that it has stays open.
      security: [{ token: [] }]
      parameters: [{ $ref: "#/components/parameters/IdempotencyKey" }]
      responses:
        "200":
          description: The bot, with its `secret`.
          content: { application/json: { schema: { $ref: "#/components/schemas/Bot" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Invalid" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/arenas:
    post:
      operationId: putArena
      tags: [arenas]
      summary: Register an outside Tank Royale server, or change the one of that name
      security: [{ token: [] }]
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
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Invalid" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listArenas
      tags: [arenas]
      summary: List arenas, newest first
      security: [{ token: [] }]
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
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches:
    post:
      operationId: queueMatch
      tags: [matches]
      summary: Queue a match
      security: [{ token: [] }]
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
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Invalid" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: listMatches
      tags: [matches]
      summary: List matches, newest first
      description: Trials are left out.
      parameters:
        - { name: state, in: query, schema: { $ref: "#/components/schemas/State" } }
        - { name: rules, in: query, schema: { $ref: "#/components/schemas/Rules" } }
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
        "503": { $ref: "#/components/responses/Unavailable" }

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

  /api/v1/matches/{id}/cancel:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      operationId: cancelMatch
      tags: [matches]
      summary: Cancel a queued or running match
      description: The rounds that it has played stay readable. Cancelling again does no harm.
      security: [{ token: [] }]
      parameters: [{ $ref: "#/components/parameters/IdempotencyKey" }]
      responses:
        "200":
          description: The cancelled match.
          content: { application/json: { schema: { $ref: "#/components/schemas/Match" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409":
          $ref: "#/components/responses/Conflict"
          description: It has already finished or failed.
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Invalid" }
        "503": { $ref: "#/components/responses/Unavailable" }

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
        "503": { $ref: "#/components/responses/Unavailable" }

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
        "503": { $ref: "#/components/responses/Unavailable" }

  /api/v1/matches/{id}/logs:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      operationId: listLogs
      tags: [matches]
      summary: Read what the bots printed, in order
      security: [{ token: [] }]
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
        "404": { $ref: "#/components/responses/NotFound" }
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

  /api/v1/openapi.yaml:
    get:
      operationId: getOpenApi
      tags: [server]
      summary: Read this document
      responses:
        "200": { description: This document., content: { application/yaml: {} } }

  /api/v1/frame.schema.json:
    get:
      operationId: getFrameSchema
      tags: [server]
      summary: Read the JSON Schema of a frame
      responses:
        "200": { description: The schema., content: { application/schema+json: {} } }

  /healthz:
    get:
      operationId: getHealth
      tags: [server]
      summary: Check that the server can reach its database
      responses:
        "200":
          description: It can.
          content:
            application/json:
              schema:
                type: object
                required: [status]
                properties: { status: { const: ok } }
        "503": { $ref: "#/components/responses/Unavailable" }

components:
  securitySchemes:
    token: { type: http, scheme: bearer }

  headers:
    Location: { required: true, description: The path of the resource., schema: { type: string } }

  parameters:
    Id: { name: id, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } }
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
    Malformed:
      description: The body cannot be parsed, or a parameter or header is wrong.
      content: &problem
        application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } }
    Unauthorized:
      description: The token is missing where it is needed, or is not valid.
      headers:
        WWW-Authenticate: { required: true, schema: { type: string } }
      content: *problem
    NotFound: { description: There is no such thing., content: *problem }
    Conflict: { description: It clashes with what is stored., content: *problem }
    TooLarge: { description: The body is past a limit., content: *problem }
    Invalid: { description: What the body holds is wrong. Nothing was stored., content: *problem }
    Unavailable:
      description: The database is away or busy.
      headers:
        Retry-After: { required: true, schema: { type: integer } }
      content: *problem

  schemas:
    Id: { type: integer, minimum: 1 }
    Time: { type: string, format: date-time }
    Next:
      type: [string, "null"]
      description: The `cursor` of the next page; null on the last.
    State: { type: string, enum: [queued, running, finished, failed, cancelled] }
    Rules: { type: string, enum: [tank-royale, classic] }
    Outcome:
      type: string
      enum: [ok, crashed, stalled, violated]
      description: Anything but `ok` is a forfeit, whose reason is in the log.

    Problem:
      type: object
      description: An error, as RFC 9457 defines it.
      required: [type, title, status, detail]
      properties:
        type: { type: string, format: uri-reference }
        title: { type: string }
        status: { type: integer }
        detail: { type: string, minLength: 1, description: Names the cause. }

    Bot:
      type: object
      required: [id, name, version, kind, team, members, author, description, webpage, code_size,
                 weight_class, sha256, size, online, trial, created_at]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        name: { type: string, examples: [sample.Walls] }
        version: { type: string, description: Free text; empty if the jar gives none. }
        kind:
          type: string
          enum: [classic, hosted, remote]
          description: The last two are written for Tank Royale, and play only under its rules.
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
          description: Of the upload. Null, like its size, for a remote bot.
        size: { type: [integer, "null"], description: "Of the upload, in bytes." }
        online: { type: [boolean, "null"], description: Whether a remote bot is connected. }
        secret:
          type: string
          description: A remote bot's. Only the answer that makes it has it; a replayed one does not.
        trial: { $ref: "#/components/schemas/Trial" }
        created_at: { $ref: "#/components/schemas/Time" }

    Trial:
      type: [object, "null"]
      description: >-
        A short match of the bot against itself; null if it had none. The findings are those of the
        copy that fared worse, and count once `state` is `finished`. They bar the bot from nothing.
      required: [match_id, state, outcome, turns, skipped_turns, threw]
      properties:
        match_id: { $ref: "#/components/schemas/Id", description: For its frames and its whole log. }
        state: { $ref: "#/components/schemas/State" }
        outcome: { anyOf: [{ $ref: "#/components/schemas/Outcome" }, { type: "null" }] }
        turns: { type: integer }
        skipped_turns: { type: integer }
        threw: { type: boolean, description: Whether it printed a stack trace or compile error. }
        stack_trace:
          type: [string, "null"]
          description: The first one, cut at 8 KiB. Absent without a token.
        notes:
          type: [string, "null"]
          description: >-
            What the server noted, such as why it forfeited, a line each. Absent without a token.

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
        rules: { $ref: "#/components/schemas/Rules", default: tank-royale }
        rounds: { type: integer, minimum: 1, maximum: 10000, default: 10 }
        width: { type: integer, minimum: 400, maximum: 5000, default: 800 }
        height: { type: integer, minimum: 400, maximum: 5000, default: 600 }
        gun_cooling: { type: number, minimum: 0.01, maximum: 3, default: 0.1 }
        inactivity_turns: { type: integer, minimum: 0, maximum: 10000, default: 450 }
        sentry_border:
          { type: integer, minimum: 50, maximum: 2500, default: 100, description: Classic rules only. }
        hide_names: { type: boolean, default: false, description: Hides enemies' names from robots. }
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
            The name of an outside arena to play on. That rules out `seed`, `starts`,
            `turn_budget_ms` and classic rules.

    Match:
      type: object
      required: [id, state, attempt, rules, rules_version, rounds, width, height, gun_cooling,
                 inactivity_turns, sentry_border, hide_names, starts, turn_budget_ms, seed,
                 turn_timeout_ms, seed_requested, arena, entrants, rounds_played, turns, results,
                 error, created_at, started_at, ended_at]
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
        entrants:
          type: array
          description: In entry order.
          items:
            type: object
            required: [bot_id, name, version, seats]
            properties:
              bot_id: { $ref: "#/components/schemas/Id" }
              name: { type: string }
              version: { type: string }
              seats: { type: array, items: { type: integer } }
        rounds_played: { type: integer }
        turns: { type: integer, description: Of the rounds played. }
        results:
          type: [array, "null"]
          description: In entry order. Null unless it has finished.
          items: { $ref: "#/components/schemas/Result" }
        error: { type: [string, "null"], description: Why it failed. A bot's faults in play never do that. }
        created_at: { $ref: "#/components/schemas/Time" }
        started_at: { type: [string, "null"], format: date-time, description: Of the latest attempt. }
        ended_at: { type: [string, "null"], format: date-time }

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
