import type { JSX } from "preact";
import { useAll } from "../api/load";
import type { Match, Result, Round } from "../api/types";
import { count, rulesOf } from "./format";
import { toldApart } from "./matchNames";
import { Await, Badge, BotLink, Card } from "./parts";
import { MINOR, numbers, Table, type Column } from "./Table";

const PARTS: Record<string, (row: Result) => number> = {
  Survival: (row) => row.survival + row.last_survivor_bonus,
  Bullets: (row) => row.bullet_damage + row.bullet_bonus,
  Ramming: (row) => row.ram_damage + row.ram_bonus,
};

const RESULT_COLUMNS: Column<Result>[] = [
  numbers("Rank", "rank", count),
  {
    title: "Bot",
    kind: "main",
    cell: (row) => (
      <>
        <BotLink bot={row} /> {row.outcome !== "ok" && <Badge state={row.outcome} />}
        <span class="reasons quiet">
          {Object.entries(PARTS)
            .map(([name, points]) => `${name} ${count(points(row))}`)
            .join(" · ")}
        </span>
      </>
    ),
  },
  numbers("Score", "score", count),
  ...Object.entries(PARTS).map(([title, points]): Column<Result> => ({
    title,
    ...MINOR,
    cell: (row) => count(points(row)),
  })),
  numbers("Wins", "firsts", count),
  numbers("Skipped turns", "skipped_turns", count, MINOR),
];

export function Results({
  match,
  title = "Results",
}: {
  match: Match;
  title?: string;
}): JSX.Element {
  return (
    <Card title={title} aside={<span class="quiet">{rulesOf(match)}</span>}>
      <Table
        label="Results"
        rows={[...(toldApart(match).results ?? [])].sort((a, b) => a.rank - b.rank)}
        columns={RESULT_COLUMNS}
        empty=""
      />
    </Card>
  );
}

const SUMMED = [
  "score",
  "survival",
  "last_survivor_bonus",
  "bullet_damage",
  "bullet_bonus",
  "ram_damage",
  "ram_bonus",
  "firsts",
  "skipped_turns",
] as const;

function sumOf(rounds: Round[]): Result[] {
  const totals = (rounds.at(-1)?.results ?? []).map((last, entrant) => {
    const total = (field: (typeof SUMMED)[number]): number =>
      rounds.reduce((sum, round) => sum + (round.results[entrant]?.[field] ?? 0), 0);
    return { ...last, ...Object.fromEntries(SUMMED.map((field) => [field, total(field)])) };
  });
  return totals.map((own) => ({
    ...own,
    rank: 1 + totals.filter((other) => other.score > own.score).length,
  }));
}

/** For a match that ended early, and so has no results of its own. */
export function ScoresSoFar({ match }: { match: Match }): JSX.Element {
  return (
    <Await what={useAll<Round>(`matches/${match.id}/rounds`)}>
      {(rounds) => (
        <Results
          title={`Scores after ${count(rounds.length, "round")}`}
          match={{ ...match, results: sumOf(rounds) }}
        />
      )}
    </Await>
  );
}
