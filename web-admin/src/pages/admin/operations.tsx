// The queue and outside arenas.
import type { JSX } from "preact";
import { getAll, send, withQuery } from "../../api/client";
import { useAll, useOne } from "../../api/load";
import type { Arena, Queue, Share, Worker } from "../../api/types";
import type { Field, Values } from "../../ui/fields";
import { Form } from "../../ui/Form";
import { count, time } from "../../ui/format";
import { Await, Card } from "../../ui/parts";
import { numbers, Table, type Column } from "../../ui/Table";
import { askFirst } from "../../ui/task";
import { MatchList } from "../matches";

const WORKERS: Column<Worker>[] = [
  { title: "Worker", kind: "main", cell: (worker) => worker.name },
  { title: "Hosts", kind: "minor", cell: (worker) => worker.runtimes.join(", ") },
  { title: "Version", kind: "minor", cell: (worker) => worker.version },
  { title: "Sandbox", kind: "minor", cell: (worker) => worker.sandbox },
  { title: "Since", kind: "minor", cell: (worker) => time(worker.started_at) },
  {
    title: "Playing",
    kind: "number",
    cell: (worker) => `${worker.match_ids.length} of ${worker.slots}`,
  },
];

function matchesOf(share: Share, state: "running" | "queued"): JSX.Element {
  const filter = { state, [share.kind === "account" ? "owner" : share.kind]: share.name };
  return (
    <a
      href={withQuery("/matches", filter)}
      aria-label={`${share[state]} ${state} for ${share.name}`}
    >
      {count(share[state])}
    </a>
  );
}

const SHARES: Column<Share>[] = [
  {
    title: "For",
    kind: "main",
    cell: (share) => (
      <>
        {share.name} <span class="quiet">{share.kind}</span>
      </>
    ),
  },
  numbers("Running", "running", count, { cell: (share) => matchesOf(share, "running") }),
  numbers("Queued", "queued", count, { cell: (share) => matchesOf(share, "queued") }),
];

export function QueueAdmin(): JSX.Element {
  return (
    <>
      <Await what={useOne<Queue>("queue", { poll: () => true })}>
        {({ workers, shares }) => (
          <>
            <Card title="Workers">
              <Table
                label="Workers"
                rows={workers}
                columns={WORKERS}
                empty="No worker is running, so nothing will be played."
              />
            </Card>
            <Card title="Queue">
              <Table label="Queue" rows={shares} columns={SHARES} empty="The queue is empty." />
            </Card>
          </>
        )}
      </Await>
      <Card title="Running now">
        <MatchList filter={{ state: "running" }} empty="Nothing is being played." />
      </Card>
    </>
  );
}

const ARENA_FIELDS: Field[] = [
  { name: "name", label: "Name", required: true },
  { name: "url", label: "URL", required: true, placeholder: "ws://localhost:7654" },
  { name: "bot_secret", label: "Bot secret", type: "password" },
  { name: "controller_secret", label: "Controller secret", type: "password" },
];

const ARENAS: Column<Arena>[] = [
  { title: "Name", cell: (arena) => arena.name },
  { title: "URL", kind: "main", cell: (arena) => arena.url },
];

async function putArena(values: Values): Promise<string> {
  const old = (await getAll<Arena>("arenas")).find(({ name }) => name === values.name);
  if (old)
    askFirst(`Replace ${old.name}? Its secrets are not kept: it will have only those given here.`);
  const { name } = await send<Arena>("POST", "arenas", values);
  return `${old ? "Replaced" : "Added"} ${name}.`;
}

export function ArenasAdmin(): JSX.Element {
  return (
    <Card title="Outside arenas">
      <Await what={useAll<Arena>("arenas")}>
        {(rows) => (
          <Table
            label="Arenas"
            rows={rows}
            columns={ARENAS}
            empty="An arena is a Tank Royale server that plays our matches. There is none."
          />
        )}
      </Await>
      <Form action="Add it, or replace it" fields={ARENA_FIELDS} submit={putArena} />
    </Card>
  );
}
