import type { JSX } from "preact";
import { useAll, useOne, type Freshness } from "../api/load";
import type { Bout, BoutSide, Placing, Tournament, TournamentEntry } from "../api/types";
import { useVisitor } from "../session";
import { EnterForm } from "../ui/EnterForm";
import { Action } from "../ui/Action";
import { count, decimal, label, sentence, terms, time } from "../ui/format";
import { Await, Badge, BotLink, Card, Heading } from "../ui/parts";
import { RULES_COLUMN } from "../ui/rules";
import { MINOR, numbers, Table, type Column } from "../ui/Table";

const formatOf = (tournament: Tournament): string => sentence(tournament.format.replace("-", " "));

const COLUMNS: Column<Tournament>[] = [
  {
    title: "Tournament",
    kind: "main",
    cell: (row) => <a href={`/tournaments/${row.slug}`}>{row.title}</a>,
  },
  { title: "Format", kind: "minor", cell: formatOf },
  { title: "Bots", ...MINOR, cell: (row) => row.bots },
  RULES_COLUMN,
  {
    title: "Winner",
    cell: (row) => (row.winner ? <BotLink bot={row.winner} /> : <Badge state={row.state} />),
  },
];

export function TournamentList(): JSX.Element {
  return (
    <Await what={useAll<Tournament>("tournaments", { on: (news) => news.type === "tournament" })}>
      {(rows) => (
        <Table
          label="Tournaments"
          rows={rows}
          columns={COLUMNS}
          empty="There are no tournaments yet."
        />
      )}
    </Await>
  );
}

export function TournamentsPage(): JSX.Element {
  return (
    <>
      <Heading title="Tournaments" />
      <div class="card">
        <TournamentList />
      </div>
    </>
  );
}

function awaited(side: BoutSide, isBye: boolean): string {
  if (isBye) return "Bye";
  return side.winner_of === null
    ? `Loser of bout ${side.loser_of ?? ""}`
    : `Winner of bout ${side.winner_of}`;
}

function BoutBox({
  bout,
  slug,
  mayAward,
}: {
  bout: Bout;
  slug: string;
  mayAward: boolean;
}): JSX.Element {
  return (
    <li class={`bout ${bout.state}`}>
      {bout.sides.map((side, index) => (
        <div
          key={index}
          class={side.bot !== null && side.bot.bot_id === bout.winner_id ? "side winner" : "side"}
        >
          <span class="quiet">{side.bot?.seed}</span>
          {side.bot ? (
            <BotLink bot={side.bot} />
          ) : (
            <span class="quiet">{awaited(side, bout.state === "bye")}</span>
          )}
          {bout.state === "decided" && <span>{side.wins}</span>}
          {mayAward && bout.state === "playing" && side.bot && (
            <Action
              method="POST"
              path={`tournaments/${slug}/bouts/${bout.bout}/walkover`}
              body={{ winner_id: side.bot.bot_id }}
              confirm={`Give this bout to ${label(side.bot)}, for good?`}
            >
              Award
            </Action>
          )}
        </div>
      ))}
      <div class="quiet foot">
        <span>
          Bout {bout.bout}
          {bout.walkover && ", a walkover"}
        </span>
        {bout.match_ids.map((id, index) => (
          <a key={id} href={`/matches/${id}`}>
            {index === 0 ? "Watch" : index + 1}
          </a>
        ))}
      </div>
    </li>
  );
}

function Bracket({ tournament, bouts }: { tournament: Tournament; bouts: Bout[] }): JSX.Element {
  const mayAward = useVisitor().isAdmin && tournament.state === "running";
  const isDouble = tournament.format === "double-elimination";
  const titles = {
    main: isDouble ? "Winners' bracket" : "Bracket",
    losers: "Losers' bracket",
    final: "Final",
  };
  // The first round's byes show who has one. Any other would only be an empty box.
  const shown = bouts.filter(
    (bout) =>
      bout.state !== "bye" || (bout.stage === "main" && tournament.format !== "round-robin"),
  );
  return (
    <>
      {Object.entries(titles).map(([stage, title]) => {
        const own = shown.filter((bout) => bout.stage === stage);
        return (
          own.length > 0 && (
            <Card key={stage} title={title}>
              <div class="bracket" tabIndex={0} role="group" aria-label={title}>
                {[...new Set(own.map((bout) => bout.round))].map((round) => (
                  <div key={round}>
                    <h3 hidden={own.length === 1}>Round {round}</h3>
                    <ol>
                      {own
                        .filter((bout) => bout.round === round)
                        .map((bout) => (
                          <BoutBox
                            key={bout.bout}
                            bout={bout}
                            slug={tournament.slug}
                            mayAward={mayAward}
                          />
                        ))}
                    </ol>
                  </div>
                ))}
              </div>
            </Card>
          )
        );
      })}
    </>
  );
}

const PLACINGS: Column<Placing>[] = [
  numbers("Place", "place", count),
  { title: "Bot", kind: "main", cell: (row) => <BotLink bot={row} /> },
  numbers("Seed", "seed", count, MINOR),
  numbers("Won", "wins", count),
  numbers("Drawn", "draws", count, MINOR),
  numbers("Lost", "losses", count),
  numbers("Share", "share", decimal, MINOR),
];

const ofTournament = (slug: string): Freshness<unknown> => ({
  on: (news) => news.tournament === slug,
});

function Play({ tournament }: { tournament: Tournament }): JSX.Element {
  const path = `tournaments/${tournament.slug}`;
  return (
    <>
      <Await what={useAll<Bout>(`${path}/bouts`, ofTournament(tournament.slug))}>
        {(bouts) => <Bracket tournament={tournament} bouts={bouts} />}
      </Await>
      <Card title="Standings">
        <Await what={useAll<Placing>(`${path}/standings`, ofTournament(tournament.slug))}>
          {(rows) => (
            <Table label="Standings" rows={rows} columns={PLACINGS} empty="It never started." />
          )}
        </Await>
      </Card>
    </>
  );
}

function Entries({ tournament }: { tournament: Tournament }): JSX.Element {
  const { account, isAdmin, mayTouch } = useVisitor();
  const path = `tournaments/${tournament.slug}/entries`;
  const columns: Column<TournamentEntry>[] = [
    {
      title: "Bot",
      kind: "main",
      cell: (row) => (
        <>
          <BotLink bot={row} /> {row.on_trial && <Badge state="on_trial" />}
        </>
      ),
    },
    {
      title: "Owner",
      cell: (row) => (
        <>
          {row.owner}{" "}
          {mayTouch(row.owner) && (
            <Action
              method="DELETE"
              path={`${path}/${row.bot_id}`}
              confirm={`Withdraw ${label(row)}? It loses its place in the order of entry.`}
            >
              Withdraw
            </Action>
          )}
        </>
      ),
    },
  ];
  return (
    <>
      <Card title="Entries">
        <Await what={useAll<TournamentEntry>(path, ofTournament(tournament.slug))}>
          {(rows) => (
            <Table label="Entries" rows={rows} columns={columns} empty="Nobody has entered yet." />
          )}
        </Await>
      </Card>
      {account && (tournament.open || isAdmin) && (
        <EnterForm path={path}>
          Entries are pinned{" "}
          {tournament.deadline === null
            ? "when an admin starts it"
            : `on ${time(tournament.deadline)}`}
          . Until then a new version takes the place of your old one.
        </EnterForm>
      )}
    </>
  );
}

export function TournamentPage({ slug }: { slug: string }): JSX.Element {
  const { isAdmin } = useVisitor();
  const path = `tournaments/${slug}`;
  return (
    <Await what={useOne<Tournament>(path, ofTournament(slug))}>
      {(tournament) => (
        <>
          <Heading
            title={tournament.title}
            state={tournament.state}
            about={`${formatOf(tournament)} · ${count(tournament.bots, "bot")} · ${terms(tournament)}`}
          >
            {isAdmin && tournament.state === "entering" && (
              <Action
                method="POST"
                path={`${path}/start`}
                confirm="Start it now? Nobody can enter or withdraw afterwards."
              >
                Start now
              </Action>
            )}
            {isAdmin && ["entering", "running"].includes(tournament.state) && (
              <Action
                method="POST"
                path={`${path}/cancel`}
                confirm="Cancel this tournament for good?"
              >
                Cancel
              </Action>
            )}
          </Heading>
          {tournament.description !== "" && <p class="prose">{tournament.description}</p>}
          {tournament.winner && (
            <p class="champion">
              Won by <BotLink bot={tournament.winner} />
            </p>
          )}
          {tournament.state === "entering" ? (
            <Entries tournament={tournament} />
          ) : (
            <Play tournament={tournament} />
          )}
        </>
      )}
    </Await>
  );
}
