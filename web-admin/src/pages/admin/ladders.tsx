// Making ladders, and a ladder's settings.
import type { JSX } from "preact";
import { send } from "../../api/client";
import { useAll } from "../../api/load";
import type { Ladder, Preset, RumbleKey } from "../../api/types";
import { navigate } from "../../router";
import { Action } from "../../ui/Action";
import type { Field, Values } from "../../ui/fields";
import { Form } from "../../ui/Form";
import { count, time } from "../../ui/format";
import { Await, Badge, Card, Secret } from "../../ui/parts";
import { RULES_FIELD } from "../../ui/rules";
import { Table, type Column } from "../../ui/Table";
import { askFirst, useTask } from "../../ui/task";
import { LiteRumbleImport } from "./LiteRumbleImport";

const TITLE: Field = { name: "title", label: "Title" };
const DESCRIPTION: Field = { name: "description", label: "Description" };
const MIN_CLIENT: Field = { name: "min_client", label: "Oldest RoboRumble client" };

function NewLadder({ more }: { more: Field[] }): JSX.Element {
  const make = async (values: Values): Promise<null> => {
    navigate(`/ladders/${(await send<Ladder>("POST", "ladders", values)).slug}`);
    return null;
  };
  return (
    <Await what={useAll<Preset>("presets")}>
      {(presets) => (
        <Form
          action="Make the ladder"
          submit={make}
          fields={[
            { name: "slug", label: "Slug", required: true, placeholder: "lower-case-name" },
            TITLE,
            DESCRIPTION,
            {
              name: "preset",
              label: "Preset",
              placeholder: "None",
              choices: ["", ...presets.map(({ name }) => name)],
            },
            { ...RULES_FIELD, placeholder: "The preset's, or the bots'" },
            { name: "rounds", label: "Rounds", type: "number", placeholder: "The preset's, or 10" },
            ...more,
          ]}
        />
      )}
    </Await>
  );
}

const LADDERS: Column<Ladder>[] = [
  {
    title: "Ladder",
    kind: "main",
    cell: (ladder) => <a href={`/ladders/${ladder.slug}`}>{ladder.title}</a>,
  },
  { title: "Bots", kind: "number minor", cell: (ladder) => count(ladder.bots) },
  { title: "State", cell: (ladder) => <Badge state={ladder.state} /> },
  {
    title: "Action",
    cell: ({ slug, parent, paused }) =>
      parent === null && (
        <Action method="PATCH" path={`ladders/${slug}`} body={{ paused: !paused }}>
          {paused ? "Resume" : "Pause"}
        </Action>
      ),
  },
];

export function LaddersAdmin(): JSX.Element {
  return (
    <>
      <Card title="Ladders">
        <Await what={useAll<Ladder>("ladders", { on: (news) => news.type === "ladder" })}>
          {(rows) => (
            <Table
              label="Ladders"
              rows={rows}
              columns={LADDERS}
              empty="There are no ladders yet."
            />
          )}
        </Await>
      </Card>
      <Card title="New ladder">
        <NewLadder
          more={[
            {
              name: "target_battles",
              label: "Battles for each bot",
              type: "number",
              placeholder: "The preset's, or 2,000",
            },
          ]}
        />
      </Card>
    </>
  );
}

function Keys({ slug }: { slug: string }): JSX.Element {
  const path = `ladders/${slug}/rumble-keys`;
  const columns: Column<RumbleKey>[] = [
    { title: "No.", kind: "number", cell: (key) => key.id },
    { title: "Holder", kind: "main", cell: (key) => key.note },
    { title: "Made", kind: "minor", cell: (key) => time(key.created_at) },
    {
      title: "Action",
      cell: (key) =>
        key.revoked_at === null ? (
          <Action
            method="DELETE"
            path={`${path}/${key.id}`}
            confirm={`Revoke key ${key.id} for good?`}
          >
            Revoke
          </Action>
        ) : (
          <Badge state="revoked" />
        ),
    },
  ];
  const make = async (values: Values): Promise<JSX.Element> => {
    askFirst("Make a key? Its holder can download this ladder's shared jars, and keep them.");
    const lines = Object.entries(
      (await send<Required<RumbleKey>>("POST", path, values)).client_settings,
    ).map((line) => line.join("="));
    return (
      <Secret about={`These go in the client's ${slug}.txt, and hold the key.`}>
        {lines.join("\n")}
      </Secret>
    );
  };
  return (
    <Card title="RoboRumble keys">
      <Await what={useAll<RumbleKey>(path)}>
        {(rows) => (
          <Table
            label="Keys"
            rows={rows}
            columns={columns}
            empty="A key lets a volunteer's client download the jars and upload results."
          />
        )}
      </Await>
      <Form
        action="Make a key"
        fields={[{ name: "note", label: "Whose it is", required: true }]}
        submit={make}
      />
    </Card>
  );
}

function Backdrop({ slug }: { slug: string }): JSX.Element {
  const task = useTask();
  const path = `ladders/${slug}/backdrop`;
  const onChange = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void => {
    const file = input.files?.[0];
    input.value = ""; // or the same file could not be chosen again
    if (file === undefined) return;
    task.run(async () => {
      askFirst(`Make ${file.name} the backdrop? One that is there now is not kept.`);
      await send("PUT", path, file);
      return `The backdrop is now ${file.name}.`;
    });
  };
  return (
    <Card
      title="Backdrop"
      aside={
        <Action method="DELETE" path={path} confirm="Remove the backdrop? It is not kept.">
          Remove
        </Action>
      }
    >
      <label>
        <span>An image under its replays, of up to 2 MiB</span>
        <input
          type="file"
          accept="image/png,image/jpeg,image/webp"
          disabled={task.isBusy}
          onChange={onChange}
        />
      </label>
      {task.outcome}
    </Card>
  );
}

export function LadderSettings({ ladder }: { ladder: Ladder }): JSX.Element {
  const path = `ladders/${ladder.slug}`;
  const isRoot = ladder.parent === null;
  const takesVolunteers = isRoot && ladder.rules === "classic";
  const ofRoot: Field[] = [
    { name: "target_battles", label: "Battles for each bot", type: "number", required: true },
    ...(takesVolunteers ? [{ ...MIN_CLIENT, required: true }] : []),
    { name: "paused", label: "Paused", type: "checkbox" },
    { name: "memory", label: "Robots keep what they save", type: "checkbox" },
    { name: "open", label: "Authors may enter", type: "checkbox" },
  ];
  const fields = [{ ...TITLE, required: true }, DESCRIPTION, ...(isRoot ? ofRoot : [])].map(
    (field) => ({
      ...field,
      value: ladder[field.name as keyof Ladder] ?? "",
    }),
  );
  const actions = (
    <>
      <a class="button" href={`/${path}/bans`}>
        Bans
      </a>
      <Action method="POST" path={`${path}/rebuild`}>
        Rebuild
      </Action>
      <Action
        method="DELETE"
        path={path}
        confirm={`Delete ${ladder.title} for good?`}
        then={() => navigate("/ladders")}
      >
        Delete
      </Action>
    </>
  );
  return (
    <>
      <Card title="Settings" aside={actions}>
        <Form
          action="Save"
          fields={fields}
          isEditing
          submit={(changes) => send("PATCH", path, changes).then(() => "Saved.")}
        />
      </Card>
      {isRoot && <Backdrop slug={ladder.slug} />}
      {takesVolunteers && <Keys slug={ladder.slug} />}
      {ladder.rules === "classic" && <LiteRumbleImport slug={ladder.slug} />}
    </>
  );
}
