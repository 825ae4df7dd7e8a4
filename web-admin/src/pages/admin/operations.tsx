// The queue, outside arenas, and voiding.
import type { JSX } from "preact";
import { getAll, send } from "../../api/client";
import { useAll, useOne } from "../../api/load";
import type { Arena, Queue, Share, Voiding, Worker } from "../../api/types";
import { Action } from "../../ui/Action";
import type { Field, Values } from "../../ui/fields";
import { Form } from "../../ui/Form";
import { count, time } from "../../ui/format";
import { Paged } from "../../ui/Paged";
import { Await, Badge, Card } from "../../ui/parts";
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
  numbers("Running", "running", count),
  numbers("Queued", "queued", count),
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

const CRITERIA: Field[] = [
  { name: "ladder", label: "Ladder", placeholder: "All" },
  { name: "match", label: "Match number", type: "number" },
  { name: "worker", label: "Worker, or its host" },
  { name: "key", label: "Key number", type: "number" },
  { name: "client", label: "Client version" },
  { name: "from", label: "From", type: "datetime-local" },
  { name: "to", label: "Until", type: "datetime-local" },
  { name: "reason", label: "Reason" },
];

const VOIDINGS: Column<Voiding>[] = [
  {
    title: "Criteria",
    kind: "main",
    cell: (voiding) =>
      Object.entries(voiding.criteria)
        .map((pair) => pair.join(" "))
        .join(", "),
  },
  { title: "Reason", kind: "minor", cell: (voiding) => voiding.reason },
  numbers("Results", "results", count),
  {
    title: "Action",
    cell: ({ id, results, undone_at }) =>
      undone_at === null ? (
        <Action
          method="POST"
          path={`voidings/${id}/undo`}
          confirm={`Put ${count(results, "result")} back in the standings?`}
        >
          Undo
        </Action>
      ) : (
        <Badge state="undone" />
      ),
  },
];

async function voidResults(criteria: Values): Promise<string> {
  if (Object.keys(criteria).every((name) => name === "ladder" || name === "reason"))
    throw new Error("Say which results to void: fill in more than “Ladder” and “Reason”.");
  const { results } = await send<Voiding>("POST", "voidings", { ...criteria, dry_run: true });
  if (results === 0) throw new Error("No result meets all of these.");
  askFirst(`Void ${count(results, "result")}? It can be undone.`);
  const voiding = await send<Voiding>("POST", "voidings", criteria);
  return `Voided ${count(voiding.results, "result")}.`;
}

export function VoidingAdmin(): JSX.Element {
  return (
    <>
      <Card title="Void results">
        <p class="quiet">
          Those that meet all that you fill in leave the standings. You are told how many first.
        </p>
        <Form action="Count and void" fields={CRITERIA} submit={voidResults} />
      </Card>
      <Card title="Voidings">
        <Paged<Voiding> path="voidings">
          {(rows) => (
            <Table
              label="Voidings"
              rows={rows}
              columns={VOIDINGS}
              empty="Nothing has been voided."
            />
          )}
        </Paged>
      </Card>
    </>
  );
}
