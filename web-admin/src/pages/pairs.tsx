// A comparison's pairs of matches against one opponent, the worst first.
import type { JSX } from "preact";
import { withQuery } from "../api/client";
import { useOne } from "../api/load";
import type { Comparison, Pair, PairSide } from "../api/types";
import { count, decimal, label, signed } from "../ui/format";
import { Paged } from "../ui/Paged";
import { Await, Card, Empty, Heading } from "../ui/parts";
import { percent } from "../ui/Stats";
import { Table, type Column } from "../ui/Table";

type Measure = [string, (side: PairSide) => number | null | undefined, (value: number) => string];

const MEASURES: Measure[] = [
  ["Share of the score", (side) => side.aps, percent],
  ["Hit rate", (side) => side.stats?.hit_rate, percent],
  ["Opponent's hit rate", (side) => side.opponent_stats?.hit_rate, percent],
  ["Damage dealt", (side) => side.stats?.damage_dealt, count],
  ["Damage taken", (side) => side.stats?.damage_taken, count],
  ["Mean firepower", (side) => side.stats?.mean_firepower, decimal],
  ["Mean distance", (side) => side.stats?.mean_distance, count],
  ["Walls hit", (side) => side.stats?.wall_hits, count],
  ["Rams", (side) => side.stats?.rams, count],
  ["Skipped turns", (side) => side.stats?.skipped_turns, count],
];

function columnOf(title: string, side: PairSide): Column<Measure> {
  const cell = ([, read, show]: Measure): string => {
    const value = read(side) ?? null;
    return value === null ? "–" : show(value);
  };
  return { title, kind: "number", cell };
}

function PairCard({ pair }: { pair: Pair }): JSX.Element {
  const columns: Column<Measure>[] = [
    { title: "Measure", kind: "main", cell: ([name]) => name },
    columnOf("New", pair.candidate),
    columnOf("Old", pair.baseline),
  ];
  return (
    <Card
      title={`Pair ${pair.pair}: ${signed(pair.difference)} points`}
      aside={
        <>
          <a href={`/matches/${pair.candidate.match_id}`}>Watch the new</a>
          <a href={`/matches/${pair.baseline.match_id}`}>Watch the old</a>
        </>
      }
    >
      <Table label={`Pair ${pair.pair}`} rows={MEASURES} columns={columns} empty="" />
    </Card>
  );
}

export function PairsPage({ id, opponent }: { id: string; opponent: string }): JSX.Element {
  return (
    <Await what={useOne<Comparison>(`comparisons/${id}`)}>
      {(found) => {
        const met = found.movers.find((mover) => String(mover.bot_id) === opponent);
        return (
          <>
            <Heading
              title={`Against ${met ? label(met) : `bot ${opponent}`}`}
              about={
                <>
                  New: {label(found.candidate)}. Old: {label(found.baseline)}. The pairs of{" "}
                  <a href={`/batches/${id}`}>this comparison</a>, with the worst for the new version
                  first.
                </>
              }
            />
            <Paged<Pair> path={withQuery(`comparisons/${id}/pairs`, { opponent })} limit={6}>
              {(pairs) => (
                <div class="grid">
                  {pairs.length === 0 && <Empty>No such pair has been played.</Empty>}
                  {pairs.map((pair) => (
                    <PairCard key={pair.pair} pair={pair} />
                  ))}
                </div>
              )}
            </Paged>
          </>
        );
      }}
    </Await>
  );
}
