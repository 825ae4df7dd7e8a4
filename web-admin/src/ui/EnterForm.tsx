import type { ComponentChildren, JSX } from "preact";
import { getAll, send, withQuery, type Page } from "../api/client";
import { useAll, useOne } from "../api/load";
import type { Bot, Entry, Ladder, TournamentEntry } from "../api/types";
import { useVisitor } from "../session";
import type { Field, Values } from "./fields";
import { Form } from "./Form";
import { label } from "./format";
import { Card } from "./parts";
import { askFirst } from "./task";
import { failureOf } from "./Trial";

/** The latest bots, for a field to suggest; only one account's if it is named. */
function BotSuggestions({ id, owner }: { id: string; owner?: string }): JSX.Element {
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

/** As the API reads it: "name version", or a name for its latest upload; one's own comes first. */
async function findBot(mention: string, account?: string): Promise<Bot> {
  const similar = await getAll<Bot>(withQuery("bots", { search: mention.split(" ")[0] }));
  const standing = (bot: Bot): number =>
    bot.owner === account ? 2 : Number(bot.owner === bot.name_holder);
  similar.sort((a, b) => standing(b) - standing(a));
  const bot = similar.find(
    (each) => label(each) === mention || (each.name === mention && each.kind !== "named"),
  );
  if (bot !== undefined) return bot;
  const hint = similar[0] ? `Did you mean “${label(similar[0])}”?` : "Upload it first.";
  throw new Error(`There is no bot “${mention}”. ${hint}`);
}

function questionAbout(bot: Bot, sharesFiles: boolean, place: string): string {
  const failure = failureOf(bot.trial);
  return [
    failure
      ? `${label(bot)} failed its trial. ${failure} Enter it${place} anyway?`
      : `Enter ${label(bot)}${place}?`,
    bot.private && "It is private, and entering publishes it. Its earlier matches stay private.",
    sharesFiles && "This ladder's volunteers will get its jar, with any source in it.",
    "It replaces any other version of it here, and can then no longer be hidden or deleted.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** The request names the id, so that a yes holds only for the version that was asked about. */
async function enter(
  path: string,
  bot: Bot,
  sharesFiles: boolean,
  title?: string,
): Promise<string> {
  askFirst(questionAbout(bot, sharesFiles, title === undefined ? "" : ` in “${title}”`));
  const entry = await send<Entry | TournamentEntry>("POST", path, {
    bot: bot.id,
    ...(failureOf(bot.trial) && { force: true }),
    ...(bot.private && { publish: true }),
  });
  const condition = entry.on_trial ? "If it fails its trial, the entry will be undone." : "";
  const notice = "notice" in entry ? entry.notice : "";
  return `${label(entry)} has entered${title === undefined ? "" : ` “${title}”`}. ${condition} ${notice}`;
}

export function EnterForm(props: {
  /** Of a ladder's or a tournament's entries. */
  path: string;
  sharesFiles?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const { account, isAdmin } = useVisitor();
  const submit = async ({ bot }: Values): Promise<string> =>
    enter(props.path, await findBot(String(bot), account?.name), props.sharesFiles ?? false);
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

/** For a bot's own page. A weight class takes its entries from its parent. */
export function EnterLadder({ bot }: { bot: Bot }): JSX.Element | null {
  const { isAdmin } = useVisitor();
  const ladders = (useAll<Ladder>("ladders").value ?? []).filter(
    (ladder) =>
      ladder.parent === null && (ladder.open || isAdmin) && ladder.team_size > 1 === bot.team,
  );
  if (ladders.length === 0) return null;
  const ownRules = bot.kind === "classic" ? "classic" : "tank-royale";
  ladders.sort((a, b) => Number(b.rules === ownRules) - Number(a.rules === ownRules));
  const submit = ({ ladder: slug }: Values): Promise<string> => {
    const chosen = ladders.find((each) => each.slug === slug);
    return enter(
      `ladders/${String(slug)}/entries`,
      bot,
      chosen?.shares_files ?? false,
      chosen?.title,
    );
  };
  const fields = [{ name: "ladder", label: "Ladder", choices: ladders.map(({ slug }) => slug) }];
  return (
    <Card title="Enter a ladder">
      <Form fields={fields} action="Enter" submit={submit} />
    </Card>
  );
}
