import type { JSX } from "preact";
import { send } from "../api/client";
import { useAll } from "../api/load";
import type { Invitation } from "../api/types";
import { Action } from "./Action";
import type { Values } from "./fields";
import { Form } from "./Form";
import { time } from "./format";
import { Await, Card, Secret } from "./parts";

/** The server's, or a tournament's. */
export function Invitations(props: {
  path: string;
  title: string;
  action: string;
  about: string;
}): JSX.Element {
  const invite = async (values: Values): Promise<JSX.Element> => {
    const { link } = await send<Required<Invitation>>("POST", props.path, values);
    return <Secret about={props.about}>{link}</Secret>;
  };
  const row = ({ id, note, used_by: user, expires_at: expiry }: Invitation): JSX.Element => (
    <li key={id}>
      <span>
        {note || `Link ${id}`}{" "}
        <span class="quiet">{user === null ? `until ${time(expiry)}` : `used by ${user}`}</span>
      </span>
      {user === null && (
        <Action method="DELETE" path={`${props.path}/${id}`} confirm="Revoke this link for good?">
          Revoke
        </Action>
      )}
    </li>
  );
  return (
    <Card title={props.title}>
      <Await what={useAll<Invitation>(props.path)}>
        {(all) => <ul class="rows">{all.map(row)}</ul>}
      </Await>
      <Form action={props.action} fields={[{ name: "note", label: "For whom" }]} submit={invite} />
    </Card>
  );
}
