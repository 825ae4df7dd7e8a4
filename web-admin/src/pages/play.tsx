// An author's workbench: upload, queue, compare.
import type { JSX } from "preact";
import { send } from "../api/client";
import type { Batch, Comparison, Match } from "../api/types";
import { navigate } from "../router";
import type { Field, Values } from "../ui/fields";
import { Form } from "../ui/Form";
import { time } from "../ui/format";
import { Paged } from "../ui/Paged";
import { Badge, Card, Heading } from "../ui/parts";
import { RULES_COLUMN, RULES_FIELD } from "../ui/rules";
import { Table, type Column } from "../ui/Table";
import { playedOf, titleOfBatch } from "./batches";
import { Upload } from "./upload";

const SETTINGS: Field[] = [
  RULES_FIELD,
  { name: "rounds", label: "Rounds", type: "number", value: 10 },
];

const MATCH: Field[] = [
  { name: "bots", label: "Bots", type: "bots", required: true },
  ...SETTINGS,
  { name: "width", label: "Width", type: "number", value: 800 },
  { name: "height", label: "Height", type: "number", value: 600 },
  { name: "debug", label: "Record debug drawing", type: "checkbox" },
];

const COMPARISON: Field[] = [
  { name: "candidate", label: "New version", type: "bot", required: true },
  { name: "baseline", label: "Old version", type: "bot", required: true },
  { name: "opponents", label: "Opponents", type: "bots", required: true },
  ...SETTINGS,
];

const BATCHES: Column<Batch>[] = [
  {
    title: "Batch",
    kind: "main",
    cell: (batch) => <a href={`/batches/${batch.id}`}>{titleOfBatch(batch)}</a>,
  },
  { title: "Progress", kind: "minor", cell: playedOf },
  { ...RULES_COLUMN, kind: "minor" },
  { title: "Outcome", cell: (batch) => <Badge state={batch.verdict ?? batch.state} /> },
  {
    title: "Queued",
    kind: "minor",
    cell: (batch) => <span class="quiet">{time(batch.created_at)}</span>,
  },
];

const queueAt =
  (path: string, page: string) =>
  async (values: Values): Promise<null> => {
    navigate(`/${page}/${(await send<Match | Comparison>("POST", path, values)).id}`);
    return null;
  };

export function PlayPage(): JSX.Element {
  return (
    <>
      <Heading
        title="Play"
        about="Upload a bot, try it against others, and find out whether a new version is better."
      >
        <a class="button" href="/editor">
          Write a robot
        </a>
      </Heading>
      <Upload />
      <div class="grid">
        <Card title="Queue a match">
          <Form fields={MATCH} action="Queue the match" submit={queueAt("matches", "matches")} />
        </Card>
        <Card title="Compare two versions">
          <Form
            fields={COMPARISON}
            action="Start comparing"
            submit={queueAt("comparisons", "batches")}
          />
        </Card>
      </div>
      <Card title="Batches and comparisons">
        <Paged<Batch>
          path="batches"
          limit={10}
          freshness={{ on: (news) => Boolean(news.batch_id) }}
        >
          {(rows) => (
            <Table
              label="Batches"
              rows={rows}
              columns={BATCHES}
              empty="You have queued none yet."
            />
          )}
        </Paged>
      </Card>
    </>
  );
}
