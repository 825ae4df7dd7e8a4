// A tournament that has started: its bouts and its standings.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { API } from "../../api/client";
import type { Bout, BoutSide, Placing, Tournament } from "../../api/types";
import { Action } from "../../ui/Action";
import { count, decimal } from "../../ui/format";
import { Await, Badge, Card } from "../../ui/parts";
import { MINOR, numbers, Table, type Column } from "../../ui/Table";
import { Bracket } from "./Bracket";
import {
  EntrantName,
  isLeague,
  nameOf,
  useBouts,
  useRuns,
  useStandings,
  type Props,
} from "./common";

/** A round robin of 256 has over 32,000 bouts, so a long one is shown a round at a time. */
const MOST_BOUTS_AT_ONCE = 300;

function titlesOf({ format }: Tournament): Record<Bout["stage"], string> {
  const main = {
    "double-elimination": "Winners' bracket",
    "round-robin": "Rounds",
    melee: "Heats",
  };
  return {
    main: format === "single-elimination" ? "Bracket" : main[format],
    losers: "Losers' bracket",
    final: format === "round-robin" ? "Play-off" : "Final",
  };
}

function Stage({
  tournament,
  all,
  stage,
}: Props & { all: Bout[]; stage: Bout["stage"] }): JSX.Element | null {
  const mayAward = useRuns(tournament) && tournament.state === "running";
  const [round, setRound] = useState(1);
  // The first round's byes show who has one. Any other would only be an empty box.
  const hasByes = (bout: Bout): boolean =>
    !isLeague(tournament, bout) && (stage === "main" || tournament.playoff !== null);
  const own = all.filter((bout) => bout.stage === stage && (bout.state !== "bye" || hasByes(bout)));
  if (own.length === 0) return null;
  const isLong = own.length > MOST_BOUTS_AT_ONCE;
  const award = (bout: Bout, { bot }: BoutSide): JSX.Element | false | null =>
    mayAward &&
    bout.state === "playing" &&
    bot && (
      <Action
        method="POST"
        path={`tournaments/${tournament.slug}/bouts/${bout.bout}/walkover`}
        body={{ winner_id: bot.bot_id }}
        confirm={`Give this bout to ${nameOf(bot, tournament)}?`}
      >
        Award
      </Action>
    );
  const rounds = (
    <select
      aria-label="Round"
      value={round}
      onChange={(event) => setRound(Number(event.currentTarget.value))}
    >
      {[...new Set(own.map((bout) => bout.round))].map((number) => (
        <option key={number} value={number}>
          Round {number}
        </option>
      ))}
    </select>
  );
  const title = titlesOf(tournament)[stage];
  const bouts = own.filter((bout) => !isLong || bout.round === round);
  return (
    <Card title={title} aside={isLong && rounds}>
      <Bracket {...{ tournament, title, bouts, all }} actions={award} />
    </Card>
  );
}

export function placingColumns(tournament: Tournament): Column<Placing>[] {
  const first: Column<Placing>[] = [
    numbers("Place", "place", count),
    {
      title: tournament.sealed ? "Entrant" : "Bot",
      kind: "main",
      cell: (row) => (
        <>
          <EntrantName entrant={row} tournament={tournament} />{" "}
          {row.disqualified && <Badge state="disqualified" />}
        </>
      ),
    },
  ];
  if (tournament.format === "melee")
    return [
      ...first,
      numbers("Heats won", "wins", count, MINOR),
      numbers("Share in heats", "share", decimal),
    ];
  const isTable = tournament.format === "round-robin";
  return [
    ...first,
    isTable ? numbers("Points", "points", String) : numbers("Seed", "seed", count, MINOR),
    numbers("Won", "wins", count, isTable ? MINOR : {}),
    ...(isTable ? [numbers<Placing>("Drawn", "draws", count, MINOR)] : []),
    numbers("Lost", "losses", count, isTable ? MINOR : {}),
    numbers("Share", "share", decimal, MINOR),
  ];
}

export function Play({ tournament }: Props): JSX.Element {
  const csv = (
    <a class="button" href={`${API}/tournaments/${tournament.slug}/standings?format=csv`}>
      CSV
    </a>
  );
  return (
    <>
      <Await what={useBouts(tournament)}>
        {(all) =>
          (["main", "losers", "final"] as const).map((stage) => (
            <Stage key={stage} {...{ tournament, all, stage }} />
          ))
        }
      </Await>
      <Card title="Standings" aside={csv}>
        <Await what={useStandings(tournament)}>
          {(rows) => (
            <Table
              label="Standings"
              rows={rows}
              columns={placingColumns(tournament)}
              empty="It never started."
            />
          )}
        </Await>
      </Card>
    </>
  );
}
