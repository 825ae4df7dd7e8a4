import type { JSX } from "preact";
import { API } from "../api/client";
import { useAll, useOne, type Freshness } from "../api/load";
import type { Batch, BatchStats, BatchSummary, Comparison, Mover, Stats } from "../api/types";
import { Action } from "../ui/Action";
import { count, decimal, interval, label, signed, terms } from "../ui/format";
import { Await, BotLink, Card, Heading } from "../ui/parts";
import { percent, statsColumns } from "../ui/Stats";
import { MINOR, numbers, Table, type Column } from "../ui/Table";
import { MatchList } from "./matches";

export function titleOfBatch({ title, comparison, contenders, id }: Batch): string {
  if (title !== "") return title;
  if (comparison) return contenders.map(label).join(" against ");
  return contenders.length > 2 ? `Batch ${id}` : `Batch ${id}: ${contenders.map(label).join(", ")}`;
}

/** A comparison has no set length, and cancels the spare matches that it had queued. */
export function playedOf({ comparison, matches }: Batch): string {
  const played = comparison
    ? count(matches.finished, "match")
    : `${count(matches.finished)} of ${count(matches.total, "match")}`;
  return `${played} played${matches.failed > 0 ? `, ${count(matches.failed)} failed` : ""}`;
}

const ofBatch = (id: number): Freshness<unknown> => ({ on: (news) => news.batch_id === id });

const WORDING: Record<string, string> = {
  better: "is better than",
  worse: "is worse than",
  same: "shows no real difference from",
  inconclusive: "could not be told from",
};

const moverColumns = (id: number): Column<Mover>[] => [
  {
    title: "Opponent",
    kind: "main",
    cell: (row) => <BotLink bot={row} href={`/batches/${id}/opponents/${row.bot_id}`} />,
  },
  numbers("New", "aps", decimal, MINOR),
  numbers("Old", "baseline_aps", decimal, MINOR),
  numbers("Change", "difference", signed),
  numbers("Pairs", "pairs", count),
];

function Finding({ id }: { id: number }): JSX.Element {
  return (
    <Await what={useOne<Comparison>(`comparisons/${id}`, ofBatch(id))}>
      {(found) => (
        <Card
          title={`${label(found.candidate)} ${WORDING[found.verdict ?? ""] ?? "against"} ${label(found.baseline)}`}
        >
          {found.pairs > 0 && (
            <p>
              <strong>{signed(found.difference)} points</strong> after {count(found.pairs, "pair")}{" "}
              of matches.{" "}
              {found.low !== null &&
                `The ${100 * found.confidence}% interval is ${signed(found.low)} to ${signed(found.high)}.`}
            </p>
          )}
          <Table
            label="Opponents"
            rows={found.movers}
            columns={moverColumns(id)}
            empty="No pair of matches has been played yet."
          />
        </Card>
      )}
    </Await>
  );
}

const SUMMARY: Column<BatchSummary>[] = [
  { title: "Opponent", kind: "main", cell: (row) => <BotLink bot={row} /> },
  numbers("Share", "aps", decimal),
  numbers("95%", "aps_ci", interval, MINOR),
  numbers("Survival", "survival", decimal, MINOR),
  numbers("Battles", "battles", count),
];

function Summary({ id }: { id: number }): JSX.Element {
  return (
    <Await what={useAll<BatchSummary>(`batches/${id}/summary`, ofBatch(id))}>
      {(bots) =>
        bots.map((bot) => (
          <Card
            key={bot.bot_id}
            title={`${label(bot)}: ${decimal(bot.aps)} ${interval(bot.aps_ci)}`}
          >
            <Table label={label(bot)} rows={bot.opponents ?? []} columns={SUMMARY} empty="" />
          </Card>
        ))
      }
    </Await>
  );
}

type StatsRow = Stats & { title: string; theirRate: number | null };

const STATISTICS: Column<StatsRow>[] = [
  { title: "Against", kind: "main", cell: (row) => row.title },
  ...statsColumns<StatsRow>(),
  numbers("Their hit rate", "theirRate", percent, MINOR),
];

function rowOf(title: string, sums: BatchStats): StatsRow {
  return { ...sums.stats, title, theirRate: sums.opponent_stats.hit_rate };
}

function Statistics({ id }: { id: number }): JSX.Element {
  return (
    <Await what={useAll<BatchStats>(`batches/${id}/stats`)}>
      {(bots) =>
        bots.map((bot) => (
          <Card key={bot.bot_id} title={`Statistics of ${label(bot)}`}>
            <Table
              label={`Statistics of ${label(bot)}`}
              rows={[
                rowOf("All", bot),
                ...(bot.opponents ?? []).map((each) => rowOf(label(each), each)),
              ]}
              columns={STATISTICS}
              empty=""
            />
          </Card>
        ))
      }
    </Await>
  );
}

export function BatchPage({ id }: { id: string }): JSX.Element {
  return (
    <Await what={useOne<Batch>(`batches/${id}`, ofBatch(Number(id)))}>
      {(batch) => (
        <>
          <Heading
            title={titleOfBatch(batch)}
            state={batch.verdict ?? batch.state}
            about={`${playedOf(batch)} · ${terms(batch)}${batch.memory ? " · robots keep what they save" : ""}`}
          >
            <a class="button" href={`${API}/batches/${id}/results?format=csv`}>
              CSV
            </a>
            {batch.state === "running" && (
              <Action
                method="POST"
                path={`batches/${id}/cancel`}
                confirm="Cancel its remaining matches for good?"
              >
                Cancel
              </Action>
            )}
          </Heading>
          {batch.comparison ? <Finding id={batch.id} /> : <Summary id={batch.id} />}
          {batch.matches.failed > 0 && (
            <Card title="Failed matches">
              <MatchList filter={{ batch: id, state: "failed" }} limit={10} />
            </Card>
          )}
          {batch.state !== "running" && batch.matches.finished > 0 && <Statistics id={batch.id} />}
          <Card title="Matches">
            <MatchList filter={{ batch: id, state: "finished" }} limit={20} />
          </Card>
        </>
      )}
    </Await>
  );
}
