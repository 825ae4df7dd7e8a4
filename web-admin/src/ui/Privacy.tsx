// Who can see a bot: in words, and as its owner changes it.
import type { JSX } from "preact";
import { send, withQuery } from "../api/client";
import type { Bot } from "../api/types";
import { useVisitor } from "../session";
import { Action } from "./Action";
import type { Field, Values } from "./fields";
import { Form } from "./Form";
import { label } from "./format";
import { Badge } from "./parts";
import { askFirst } from "./task";

const MATCHES_STAY = "Its earlier matches stay private.";
const NO_WAY_BACK = "What others have seen cannot be taken back.";

function audienceOf(bot: Bot): string {
  if (bot.private)
    return `Only ${bot.owner} and the admins can see it, and ${bot.owner}'s matches with it.`;
  const parts = Object.entries({ file: bot.public_file, console: bot.public_logs });
  const named = (isPublic: boolean): string =>
    parts.flatMap(([name, each]) => (each === isPublic ? [`its ${name}`] : [])).join(" and ");
  const [shown, kept] = [named(true), named(false)];
  return (
    `Everyone can see it and its new matches${shown && `, and also ${shown}`}.` +
    (kept && ` Only ${bot.owner} and the admins get ${kept}.`)
  );
}

export function Audience({ bot }: { bot: Bot }): JSX.Element {
  return (
    <p>
      <Badge state={bot.private ? "private" : "public"} /> {audienceOf(bot)}{" "}
      {bot.name_holder !== null && bot.name_holder !== bot.owner && (
        <>
          In public, its name belongs to {bot.name_holder}.{" "}
          {bot.private && (
            <>
              If it was imported and is yours,{" "}
              <a href={withQuery("/account/claims", { name: bot.name })}>claim it</a>.
            </>
          )}
        </>
      )}
    </p>
  );
}

/** An upload may turn out to be another's bot, or to have a name that another holds. */
export function PrivacyButton({ bot }: { bot: Bot }): JSX.Element | null {
  const { isAdmin, mayTouch } = useVisitor();
  const isNameTaken = bot.private && !isAdmin && (bot.name_holder ?? bot.owner) !== bot.owner;
  if (!mayTouch(bot.owner) || isNameTaken) return null;
  const hidden = { private: true, public_file: false, public_logs: false };
  return (
    <Action
      method="PATCH"
      path={`bots/${bot.id}`}
      body={bot.private ? { private: false } : hidden}
      confirm={bot.private ? `Publish ${label(bot)}? ${MATCHES_STAY} ${NO_WAY_BACK}` : undefined}
    >
      {bot.private ? "Publish it" : "Make it private"}
    </Action>
  );
}

export function PrivacyForm({ bot }: { bot: Bot }): JSX.Element {
  const fields: Field[] = [
    {
      name: "private",
      label: `Hide it, and ${bot.owner}'s matches with it`,
      type: "checkbox",
      value: bot.private,
    },
    { name: "public_file", label: "Publish its file", type: "checkbox", value: bot.public_file },
    { name: "public_logs", label: "Publish its console", type: "checkbox", value: bot.public_logs },
  ];
  const save = async (changes: Values): Promise<string> => {
    const wanted = { ...bot, ...changes };
    if (wanted.private && (wanted.public_file || wanted.public_logs))
      throw new Error("For a hidden bot, untick “Publish its file” and “Publish its console”.");
    const published = [
      changes.private === false && "its name and its new matches",
      changes.public_file === true && "its file",
      changes.public_logs === true && "its console",
    ].filter(Boolean);
    const warning = changes.private === false ? `${MATCHES_STAY} ${NO_WAY_BACK}` : NO_WAY_BACK;
    if (published.length > 0) askFirst(`Publish ${published.join(", and ")}? ${warning}`);
    await send("PATCH", `bots/${bot.id}`, changes);
    return "Saved.";
  };
  return <Form fields={fields} action="Save" isEditing submit={save} />;
}
