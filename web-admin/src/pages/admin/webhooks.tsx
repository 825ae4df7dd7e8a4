import type { JSX } from "preact";
import { send, type Page } from "../../api/client";
import { useAll, useOne } from "../../api/load";
import type { Delivery, Webhook } from "../../api/types";
import { Action } from "../../ui/Action";
import type { Field, Values } from "../../ui/fields";
import { Form } from "../../ui/Form";
import { count, time } from "../../ui/format";
import { Await, Badge, Card, Secret } from "../../ui/parts";
import { Table, type Column } from "../../ui/Table";

const EVENTS: Record<Webhook["events"][number], string> = {
  "ladder.version": "A new version",
  "ladder.settled": "A settled rank",
  "ladder.leader": "A new leader",
  "tournament.started": "A tournament's start",
  "tournament.finished": "A tournament's end",
  "tournament.cancelled": "A cancelled tournament",
  "match.finished": "Every public match",
};

const FIELDS: Field[] = [
  { name: "url", label: "URL", required: true, placeholder: "https://" },
  { name: "format", label: "Format", choices: ["json", "slack", "discord"] },
  { name: "ladder", label: "Only of this ladder", placeholder: "Its slug" },
  ...Object.entries(EVENTS).map(([name, label]): Field => ({
    name,
    label,
    type: "checkbox",
    value: name !== "match.finished",
  })),
];

async function add(values: Values): Promise<JSX.Element | string> {
  const { url, format, ladder } = values;
  const events = Object.keys(EVENTS).filter((name) => values[name]);
  const { secret } = await send<Required<Webhook>>("POST", "webhooks", {
    url,
    format,
    ladder,
    events,
  });
  if (format !== "json") return "Added.";
  return <Secret about="The receiver checks each signature with this.">{secret}</Secret>;
}

const LOG: Column<Delivery>[] = [
  { title: "Event", kind: "main", cell: (row) => row.type },
  { title: "Time", kind: "minor", cell: (row) => time(row.created_at) },
  { title: "State", cell: (row) => <Badge state={row.state} /> },
  { title: "Tries", kind: "number minor", cell: (row) => row.attempts },
  { title: "Last answer", kind: "minor", cell: (row) => row.outcome },
];

function WebhookCard({ webhook }: { webhook: Webhook }): JSX.Element {
  const path = `webhooks/${webhook.id}`;
  const log = useOne<Page<Delivery>>(`${path}/deliveries?limit=10`, { poll: () => true });
  const latest = log.value?.items.find((row) => row.outcome !== null)?.outcome;
  const actions = (
    <>
      <Action method="POST" path={`${path}/test`}>
        Send a test
      </Action>
      {webhook.failures > 0 && (
        <Action method="POST" path={`${path}/retry`}>
          Retry now
        </Action>
      )}
      <Action method="DELETE" path={path} confirm="Delete it, with all that it has yet to be sent?">
        Delete
      </Action>
    </>
  );
  // The rest of a chat's URL is its secret.
  return (
    <Card title={`${webhook.id}: ${new URL(webhook.url).host}`} aside={actions}>
      <p class="quiet">
        {webhook.format} · {webhook.ladder && `${webhook.ladder} · `}
        {webhook.events.join(", ")} · {count(webhook.pending)} waiting
        {webhook.failures > 0 &&
          ` · ${count(webhook.failures, "failure")} in a row: ${latest ?? ""}`}
      </p>
      <Await what={log}>
        {({ items }) => (
          <Table
            label={`Log ${webhook.id}`}
            rows={items}
            columns={LOG}
            empty="Nothing has been sent yet."
          />
        )}
      </Await>
    </Card>
  );
}

export function WebhooksAdmin(): JSX.Element {
  return (
    <>
      <Card title="New webhook">
        <Form action="Add it" fields={FIELDS} submit={add} />
      </Card>
      <Await what={useAll<Webhook>("webhooks", { poll: (all) => all.length > 0 })}>
        {(all) => all.map((webhook) => <WebhookCard key={webhook.id} webhook={webhook} />)}
      </Await>
    </>
  );
}
