import type { ComponentChildren, JSX } from "preact";
import { getAll, send, withQuery, type Page } from "../api/client";
import { useOne } from "../api/load";
import type { Bot, Entry, TournamentEntry } from "../api/types";
import { useVisitor } from "../session";
import type { Field, Values } from "./fields";
import { Form } from "./Form";
import { label } from "./format";
import { Card } from "./parts";
import { askFirst } from "./task";
import { failureOf } from "./Trial";

/** The latest bots, for a field to suggest; only one account's if it is named. */
export function BotSuggestions({ id, owner }: { id: string; owner?: string }): JSX.Element {
  const bots = useOne<Page<Bot>>(withQuery("bots", { owner, limit: 200 })).value?.items ?? [];
  return (
    <datalist id={id}>
      {bots.map((bot) => (
        <option key={bot.id} value={label(bot)} />
      ))}
    </datalist>
  );
}

const FIELDS: Field[] = [
  { name: "bot", label: "Your bot", required: true, suggestions: "own-bots" },
];

/** As the API reads it: "name version", or a name for its latest upload. */
async function findBot(mention: string): Promise<Bot> {
  const similar = await getAll<Bot>(withQuery("bots", { search: mention.split(" ")[0] }));
  const bot = similar.find(
    (each) => label(each) === mention || (each.name === mention && each.kind !== "named"),
  );
  if (bot !== undefined) return bot;
  const hint = similar[0] ? `Did you mean “${label(similar[0])}”?` : "Upload it first.";
  throw new Error(`There is no bot “${mention}”. ${hint}`);
}

function questionAbout(bot: Bot, sharesFiles: boolean): string {
  const failure = failureOf(bot.trial);
  return [
    failure
      ? `${label(bot)} failed its trial. ${failure} Enter it anyway?`
      : `Enter ${label(bot)}?`,
    bot.private && "It is private, and entering publishes it. Its earlier matches stay private.",
    sharesFiles && "This ladder's volunteers will get its jar.",
    "It replaces any other version of it here, and can then no longer be hidden or deleted.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The request names the id, so that a yes holds only for the version that was asked about. */
async function enter(path: string, mention: string, sharesFiles: boolean): Promise<string> {
  const bot = await findBot(mention);
  askFirst(questionAbout(bot, sharesFiles));
  const entry = await send<Entry | TournamentEntry>("POST", path, {
    bot: bot.id,
    ...(failureOf(bot.trial) && { force: true }),
    ...(bot.private && { publish: true }),
  });
  const condition = entry.on_trial ? "If it fails its trial, the entry will be undone." : "";
  const notice = "notice" in entry ? entry.notice : "";
  return `${label(entry)} has entered. ${condition} ${notice}`;
}

export function EnterForm(props: {
  /** Of a ladder's or a tournament's entries. */
  path: string;
  sharesFiles?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const { account, isAdmin } = useVisitor();
  const submit = ({ bot }: Values): Promise<string> =>
    enter(props.path, String(bot), props.sharesFiles ?? false);
  return (
    <div id="enter">
      <Card title="Enter a bot">
        <p class="quiet">
          {props.children} A bot that has entered can no longer be hidden or deleted.
        </p>
        <BotSuggestions id="own-bots" owner={isAdmin ? undefined : account?.name} />
        <Form fields={FIELDS} action="Enter" submit={submit} />
      </Card>
    </div>
  );
}
