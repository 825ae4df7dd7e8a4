import type { JSX } from "preact";
import { get, send } from "../../api/client";
import { useAll } from "../../api/load";
import type { Ban, Ladder } from "../../api/types";
import { parameter } from "../../router";
import { Action } from "../../ui/Action";
import type { Values } from "../../ui/fields";
import { Form } from "../../ui/Form";
import { label, time } from "../../ui/format";
import { Await, Card, Empty, Heading } from "../../ui/parts";
import { askFirst } from "../../ui/task";

const KINDS: Record<string, string> = {
  "A name, in all versions": "name",
  "One version": "bot",
  "An account's bots": "account",
};

function subjectOf(ban: Ban): string {
  if (ban.bot !== null) return label(ban.bot);
  return ban.name === null ? `The bots of ${ban.account ?? ""}` : `${ban.name}, in all versions`;
}

export function BansPage({ slug }: { slug: string }): JSX.Element {
  const path = `ladders/${slug}/bans`;
  const ban = async ({ kind, subject, reason }: Values): Promise<string> => {
    const root = (await get<Ladder>(`ladders/${slug}`)).parent ?? slug;
    askFirst(`Ban ${String(subject)} from ${root}? Its entries retire now.`);
    const { versions } = await send<Ban>("POST", `ladders/${root}/bans`, {
      [KINDS[String(kind)] ?? "name"]: subject,
      reason,
    });
    if (versions === 0) return "Banned, but no bot here fits it so far. Check the spelling.";
    return "Banned. Its results stay until you void them.";
  };
  return (
    <>
      <Heading
        title="Bans"
        about={
          <>
            On <a href={`/ladders/${slug}`}>{slug}</a>. No author, key or import can enter what is
            banned.
          </>
        }
      >
        <a class="button" href="/admin/voiding">
          Void results
        </a>
      </Heading>
      <Card title="New ban">
        <Form
          action="Ban"
          submit={ban}
          fields={[
            { name: "kind", label: "What to ban", choices: Object.keys(KINDS) },
            { name: "subject", label: "Which", required: true, value: parameter("name") },
            { name: "reason", label: "Reason, for the author", required: true },
          ]}
        />
      </Card>
      <Card title="In force">
        <Await what={useAll<Ban>(path)}>
          {(bans) =>
            bans.length === 0 ? (
              <Empty>Nothing is banned.</Empty>
            ) : (
              <ul class="records">
                {bans.map((each) => (
                  <li key={each.id}>
                    <div>
                      <strong>{subjectOf(each)}</strong>: {each.reason}
                      <p class="quiet">
                        {each.banned_by}, {time(each.created_at)}
                      </p>
                    </div>
                    <Action method="DELETE" path={`${path}/${each.id}`} confirm="Lift this ban?">
                      Lift
                    </Action>
                  </li>
                ))}
              </ul>
            )
          }
        </Await>
      </Card>
    </>
  );
}
