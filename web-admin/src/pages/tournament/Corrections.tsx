import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { send } from "../../api/client";
import { useAll } from "../../api/load";
import type { Correction, Grade } from "../../api/types";
import { Action } from "../../ui/Action";
import type { Field, Values } from "../../ui/fields";
import { Form } from "../../ui/Form";
import { time } from "../../ui/format";
import { Await, Card } from "../../ui/parts";
import { ofTournament, type Props } from "./common";

type Kind = Correction["kind"];

const KINDS: Record<Kind, { title: string; fields: string[] }> = {
  disqualify: { title: "Disqualify an entry", fields: ["bot_id"] },
  replay: { title: "Replay a bout", fields: ["bout"] },
  void: { title: "Void a bout", fields: ["bout"] },
  award: { title: "Award a bout", fields: ["bout", "bot_id"] },
  late: { title: "Allow a late hand-in", fields: ["account"] },
};

function describe({ kind, bout, account }: Correction, people: Grade[]): string {
  const person = people.find((row) => row.account === account)?.display_name;
  const [who, which] = [person ?? account ?? "an entry", `bout ${bout ?? ""}`];
  return {
    disqualify: `Disqualified ${who}`,
    replay: `Replayed ${which}`,
    void: `Voided ${which}`,
    award: `Awarded ${which} to ${who}`,
    late: `Allowed ${who} a late hand-in`,
  }[kind];
}

const titleOf = (row: Grade): string =>
  `${row.display_name ?? row.account}, bot ${row.bot_id ?? ""}`;

export function Corrections({ tournament, people }: Props & { people: Grade[] }): JSX.Element {
  const path = `tournaments/${tournament.slug}/corrections`;
  const [kind, setKind] = useState<Kind>("disqualify");
  const entries = people.filter((row) => row.entered && !row.disqualified);
  const accounts = new Map(people.map((row) => [row.account, row.display_name]));
  const all: Field[] = [
    { name: "bout", label: "Bout", type: "number", required: true },
    {
      name: "bot_id",
      label: "Entry",
      choices: ["", ...entries.map(titleOf)],
      placeholder: "Choose",
      required: true,
    },
    { name: "account", label: "Account", suggestions: "latecomers", required: true },
  ];
  const fields = [
    ...all.filter(({ name }) => KINDS[kind].fields.includes(name)),
    { name: "reason", label: "Reason" },
  ];
  const submit = async (values: Values): Promise<string> => {
    const entry = entries.find((row) => titleOf(row) === values.bot_id);
    const named = [...accounts].filter(([, name]) => name === values.account);
    const account = named.length === 1 ? named[0]?.[0] : values.account;
    await send("POST", path, { ...values, kind, bot_id: entry?.bot_id, account });
    return "Done. Later bouts are played again where they must be.";
  };
  const row = (each: Correction): JSX.Element => (
    <li key={each.id}>
      <span>
        {describe(each, people)}. {each.reason} <span class="quiet">{time(each.created_at)}</span>
      </span>
      {each.undone_at === null ? (
        <Action method="POST" path={`${path}/${each.id}/undo`}>
          Undo
        </Action>
      ) : (
        <span class="quiet">Undone</span>
      )}
    </li>
  );
  const choice = (
    <select
      aria-label="Correction"
      value={kind}
      onChange={(event) => setKind(event.currentTarget.value as Kind)}
    >
      {Object.entries(KINDS).map(([name, { title }]) => (
        <option key={name} value={name}>
          {title}
        </option>
      ))}
    </select>
  );
  return (
    <Card title="Put things right" aside={choice}>
      <Form key={kind} fields={fields} action={KINDS[kind].title} submit={submit} />
      <datalist id="latecomers">
        {[...accounts].map(([account, name]) => (
          <option key={account} value={account} label={name ?? account} />
        ))}
      </datalist>
      <Await what={useAll<Correction>(path, ofTournament(tournament.slug))}>
        {(made) => <ul class="records">{made.map(row)}</ul>}
      </Await>
    </Card>
  );
}
