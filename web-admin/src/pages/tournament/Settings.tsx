// Making a tournament, and changing, copying or deleting one.
import type { JSX } from "preact";
import { send } from "../../api/client";
import { useAll } from "../../api/load";
import type { Preset, Tournament } from "../../api/types";
import { navigate } from "../../router";
import { Action } from "../../ui/Action";
import type { Field, Values } from "../../ui/fields";
import { Form } from "../../ui/Form";
import { label } from "../../ui/format";
import { Await, Card } from "../../ui/parts";
import { RULES_FIELD } from "../../ui/rules";
import type { Props } from "./common";

const SLUG: Field = { name: "slug", label: "Slug", required: true, placeholder: "lower-case-name" };
const TITLE: Field = { name: "title", label: "Title" };
const DESCRIPTION: Field = { name: "description", label: "Description" };
const DEADLINE: Field = { name: "deadline", label: "Deadline", type: "datetime-local" };
const PER_ACCOUNT: Field = {
  name: "entries_per_account",
  label: "Entries for each person",
  type: "number",
  placeholder: "Any number",
};
const REVEAL: Field = { name: "reveal", label: "Reveal", choices: ["live", "by-hand"] };
const MEMBERS_ONLY: Field = {
  name: "members_only",
  label: "Only for its roster",
  type: "checkbox",
};
const REFERENCES: Field = { name: "reference_bots", label: "Reference bots", type: "bots" };

const fieldsOfNew = (presets: Preset[]): Field[] => [
  SLUG,
  TITLE,
  DESCRIPTION,
  {
    name: "format",
    label: "Format",
    choices: ["single-elimination", "double-elimination", "round-robin", "melee"],
  },
  {
    name: "preset",
    label: "Preset",
    placeholder: "None",
    choices: ["", ...presets.map(({ name }) => name)],
  },
  { ...RULES_FIELD, placeholder: "The preset's, or the bots'" },
  { name: "rounds", label: "Rounds", type: "number", placeholder: "The preset's, or 10" },
  { name: "matches_per_bout", label: "Matches in a bout", type: "number", value: 1 },
  {
    name: "playoff",
    label: "Places in a play-off",
    type: "number",
    placeholder: "After a round robin",
  },
  { name: "heats", label: "Heats for each entry", type: "number", placeholder: "In a melee; 3" },
  { name: "entrants", label: "Bots in a heat", type: "number", placeholder: "In a melee; 10" },
  { name: "ladder", label: "Seed by ladder", placeholder: "Its slug; else by entry" },
  DEADLINE,
  PER_ACCOUNT,
  REVEAL,
  REFERENCES,
  MEMBERS_ONLY,
  { name: "sealed", label: "Sealed: entries stay private", type: "checkbox" },
];

async function make(values: Values): Promise<null> {
  navigate(`/tournaments/${(await send<Tournament>("POST", "tournaments", values)).slug}`);
  return null;
}

export function NewTournament(): JSX.Element {
  return (
    <Card title="New tournament">
      <Await what={useAll<Preset>("presets")}>
        {(presets) => (
          <Form action="Make the tournament" submit={make} fields={fieldsOfNew(presets)} />
        )}
      </Await>
    </Card>
  );
}

/** As a datetime-local field holds it. */
function localTime(time: string | null): string {
  if (time === null) return "";
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function fieldsOf(tournament: Tournament): Field[] {
  const picks = tournament.reference_bots.map((bot) => ({ id: bot.bot_id, label: label(bot) }));
  const references = { ...REFERENCES, value: picks.length === 0 ? "" : JSON.stringify(picks) };
  const early: Field[] = [
    { ...DEADLINE, value: localTime(tournament.deadline) },
    { ...PER_ACCOUNT, value: tournament.entries_per_account ?? "" },
    { ...REVEAL, value: tournament.reveal },
    { ...MEMBERS_ONLY, value: tournament.members_only },
    { name: "open", label: "Open to entries", type: "checkbox", value: tournament.open },
  ];
  return [
    { ...TITLE, value: tournament.title, required: true },
    { ...DESCRIPTION, value: tournament.description },
    ...(tournament.state === "cancelled" ? [] : [references]),
    ...(tournament.state === "entering" ? early : []),
  ];
}

export function Settings({ tournament }: Props): JSX.Element {
  const path = `tournaments/${tournament.slug}`;
  const save = async (values: Values): Promise<string> => {
    await send("PATCH", path, {
      ...values,
      ...(values.reference_bots === null && { reference_bots: [] }),
    });
    return "Saved.";
  };
  const removal = (tournament.state !== "running" || tournament.rehearsal) && (
    <Action
      method="DELETE"
      path={path}
      confirm={`Delete ${tournament.title} for good, with its roster, its matches and its grades?`}
      then={() => navigate("/tournaments")}
    >
      Delete this tournament
    </Action>
  );
  return (
    <>
      <Card title="Settings">
        <Form isEditing action="Save" fields={fieldsOf(tournament)} submit={save} />
      </Card>
      <Card title="The next term" aside={removal}>
        <p class="quiet">A copy has these settings, but no roster, entries or deadline.</p>
        <Form
          action="Make a copy"
          fields={[
            { ...SLUG, label: "The copy's slug" },
            { ...TITLE, label: "Its title" },
          ]}
          submit={(values) => make({ ...values, copy_of: tournament.slug })}
        />
      </Card>
    </>
  );
}
