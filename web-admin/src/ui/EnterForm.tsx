import type { ComponentChildren, JSX } from "preact";
import { withQuery } from "../api/client";
import { useOne } from "../api/load";
import type { Bot, Page } from "../api/types";
import { useVisitor } from "../session";
import type { Field } from "./fields";
import { Form } from "./Form";
import { label } from "./format";
import { Card } from "./parts";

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

export function EnterForm(props: {
  enter: (bot: string) => Promise<string>;
  children: ComponentChildren;
}): JSX.Element {
  const { account, isAdmin } = useVisitor();
  return (
    <div id="enter">
      <Card title="Enter a bot">
        <p class="quiet">{props.children}</p>
        <BotSuggestions id="own-bots" owner={isAdmin ? undefined : account?.name} />
        <Form fields={FIELDS} action="Enter" submit={({ bot }) => props.enter(String(bot))} />
      </Card>
    </div>
  );
}
