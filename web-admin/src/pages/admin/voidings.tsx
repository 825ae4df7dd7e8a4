import type { JSX } from "preact";
import { send } from "../../api/client";
import type { Voiding } from "../../api/types";
import { Action } from "../../ui/Action";
import { criteriaInWords } from "../../ui/audit";
import type { Field, Values } from "../../ui/fields";
import { Form } from "../../ui/Form";
import { count, time } from "../../ui/format";
import { Paged } from "../../ui/Paged";
import { Badge, Card, Empty } from "../../ui/parts";
import { askFirst } from "../../ui/task";

const CRITERIA: Field[] = [
  { name: "ladder", label: "Ladder", placeholder: "All" },
  { name: "match", label: "Match number", type: "number" },
  { name: "bot", label: "Bot", placeholder: "A name, perhaps with a version" },
  { name: "worker", label: "Worker, or its host" },
  { name: "key", label: "Key number", type: "number" },
  { name: "client", label: "Client version" },
  { name: "from", label: "From", type: "datetime-local" },
  { name: "to", label: "Until", type: "datetime-local" },
  { name: "reason", label: "Reason" },
  { name: "imported", label: "Only imported results", type: "checkbox" },
];

function VoidingItem({ voiding }: { voiding: Voiding }): JSX.Element {
  const { id, results, undone_at } = voiding;
  return (
    <li>
      <div>
        <strong>{count(results, "result")}</strong> {criteriaInWords(voiding.criteria)}
        {voiding.reason !== "" && `: ${voiding.reason}`}
        <p class="quiet">
          {voiding.account}, {time(voiding.created_at)}
          {undone_at !== null && ` · undone ${time(undone_at)}`}
        </p>
      </div>
      {undone_at === null ? (
        <Action
          method="POST"
          path={`voidings/${id}/undo`}
          confirm={`Put ${count(results, "result")} back in the standings?`}
        >
          Undo
        </Action>
      ) : (
        <Badge state="undone" />
      )}
    </li>
  );
}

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
          {(rows) =>
            rows.length === 0 ? (
              <Empty>Nothing has been voided.</Empty>
            ) : (
              <ul class="records" aria-label="Voidings">
                {rows.map((voiding) => (
                  <VoidingItem key={voiding.id} voiding={voiding} />
                ))}
              </ul>
            )
          }
        </Paged>
      </Card>
    </>
  );
}
