import type { ComponentChildren, JSX } from "preact";
import { withQuery } from "../api/client";
import { useOne } from "../api/load";
import type { Bot, Page } from "../api/types";
import { useVisitor } from "../session";
import type { Field, Values } from "./fields";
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

const FORCE: Field = { name: "force", label: "Even if its trial failed", type: "checkbox" };

const FIELDS: Field[] = [
  { name: "bot", label: "Your bot", required: true, suggestions: "own-bots" },
  FORCE,
];

export function EnterForm(props: {
  enter: (request: Values) => Promise<string>;
  children: ComponentChildren;
}): JSX.Element {
  const { account, isAdmin } = useVisitor();
  return (
    <div id="enter">
      <Card title="Enter a bot">
        <p class="quiet">
          {props.children} A bot that has entered can no longer be hidden or deleted.
        </p>
        <BotSuggestions id="own-bots" owner={isAdmin ? undefined : account?.name} />
        <Form fields={FIELDS} action="Enter" submit={props.enter} />
      </Card>
    </div>
  );
}
