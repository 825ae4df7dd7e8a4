import type { JSX } from "preact";
import type { Match, Result } from "../api/types";
import { count, rulesOf } from "./format";
import { toldApart } from "./matchNames";
import { Badge, BotLink, Card } from "./parts";
import { MINOR, numbers, Table, type Column } from "./Table";

const RESULT_COLUMNS: Column<Result>[] = [
  numbers("Rank", "rank", count),
  {
    title: "Bot",
    kind: "main",
    cell: (row) => (
      <>
        <BotLink bot={row} /> {row.outcome !== "ok" && <Badge state={row.outcome} />}
      </>
    ),
  },
  numbers("Score", "score", count),
  { title: "Survival", ...MINOR, cell: (row) => count(row.survival + row.last_survivor_bonus) },
  { title: "Bullets", ...MINOR, cell: (row) => count(row.bullet_damage + row.bullet_bonus) },
  { title: "Ramming", ...MINOR, cell: (row) => count(row.ram_damage + row.ram_bonus) },
  numbers("Wins", "firsts", count),
  numbers("Skipped turns", "skipped_turns", count, MINOR),
];

export function Results({ match }: { match: Match }): JSX.Element {
  return (
    <Card title="Results" aside={<span class="quiet">{rulesOf(match)}</span>}>
      <Table
        label="Results"
        rows={[...(toldApart(match).results ?? [])].sort((a, b) => a.rank - b.rank)}
        columns={RESULT_COLUMNS}
        empty=""
      />
    </Card>
  );
}
