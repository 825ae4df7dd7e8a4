import type { JSX } from "preact";
import { send } from "../../api/client";
import type { Account } from "../../api/types";
import { useVisitor } from "../../session";
import { Action } from "../../ui/Action";
import type { Field, Values } from "../../ui/fields";
import { Form } from "../../ui/Form";
import { Invitations } from "../../ui/Invitations";
import { Paged } from "../../ui/Paged";
import { Badge, Card } from "../../ui/parts";
import { Table, type Column } from "../../ui/Table";
import { askFirst } from "../../ui/task";
import { usage } from "../account";

const FIRST_ADMIN_ID = 1;

function Disabling({ account: { name, disabled } }: { account: Account }): JSX.Element {
  const isOwn = useVisitor().account?.name === name;
  return (
    <Action
      method="PATCH"
      path={`accounts/${name}`}
      body={{ disabled: !disabled }}
      confirm={isOwn ? "Disable your own account? Only another admin can enable it." : undefined}
    >
      {disabled ? "Enable" : "Disable"}
    </Action>
  );
}

const ACCOUNTS: Column<Account>[] = [
  {
    title: "Name",
    kind: "main",
    cell: (account) => (
      <>
        {account.name} {account.disabled && <Badge state="disabled" />}
      </>
    ),
  },
  { title: "Role", cell: (account) => account.role },
  ...["Bots", "Uploads", "Waiting matches"].map((title): Column<Account> => ({
    title,
    kind: "number minor",
    cell: (account) => usage(account)[title],
  })),
  {
    title: "Action",
    cell: (account) => account.id !== FIRST_ADMIN_ID && <Disabling account={account} />,
  },
];

const NAME: Field = { name: "name", label: "Name", required: true };
const PASSWORD: Field = {
  name: "password",
  label: "Password",
  type: "password",
  autocomplete: "new-password",
};

const CHANGES: Field[] = [
  PASSWORD,
  { name: "role", label: "Role", choices: ["", "author", "organiser", "admin"] },
  { name: "email", label: "E-mail address" },
  { name: "quota_bots", label: "Bots", type: "number" },
  { name: "quota_storage_mb", label: "Uploads, MiB", type: "number" },
  { name: "quota_matches", label: "Waiting matches", type: "number" },
];

async function makeAccount(values: Values): Promise<string> {
  const { name, role } = await send<Account>("POST", "accounts", values);
  return `Made ${name}, an ${role}.`;
}

async function changeAccount({ name, ...changes }: Values): Promise<string> {
  const who = String(name);
  const changed = CHANGES.filter((field) => field.name in changes).map((field) => field.label);
  if (changed.length === 0) throw new Error("Fill in what is to change.");
  const questions = [
    "password" in changes && `Replace the password of ${who}, and sign them out?`,
    "role" in changes && `Make ${who} an ${String(changes.role)}?`,
  ].filter(Boolean);
  if (questions.length > 0) askFirst(questions.join(" "));
  await send("PATCH", `accounts/${encodeURIComponent(who)}`, changes);
  return `Changed for ${who}: ${changed.join("; ")}.`;
}

async function erase({ name }: Values): Promise<string> {
  const who = String(name);
  askFirst(`Erase ${who} for good, with their uploads, logs and personal details?`);
  await send("DELETE", `accounts/${encodeURIComponent(who)}`);
  return "Erased. Others' results against their bots remain.";
}

export function AccountsAdmin(): JSX.Element {
  return (
    <>
      <Card title="Accounts">
        <Paged<Account> path="accounts">
          {(rows) => <Table label="Accounts" rows={rows} columns={ACCOUNTS} empty="" />}
        </Paged>
      </Card>
      <div class="grid">
        <Card title="New account">
          <Form
            action="Make the account"
            fields={[
              NAME,
              PASSWORD,
              { name: "role", label: "Role", choices: ["author", "organiser", "admin"] },
            ]}
            submit={makeAccount}
          />
        </Card>
        <Card title="Change an account">
          <Form
            action="Change it"
            fields={[NAME, ...CHANGES.map((field) => ({ ...field, placeholder: "Unchanged" }))]}
            submit={changeAccount}
          />
        </Card>
        <Invitations
          path="invitations"
          title="Invite someone"
          action="Make an invitation"
          about="It is good for one account, for 14 days."
        />
        <Card title="Erase an account">
          <Form action="Erase it" fields={[{ ...NAME, label: "Account" }]} submit={erase} />
        </Card>
      </div>
    </>
  );
}
