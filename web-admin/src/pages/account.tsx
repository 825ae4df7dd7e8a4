import type { JSX } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { send } from "../api/client";
import { reloadAll, useAll } from "../api/load";
import { isRefusal } from "../api/refusal";
import type { Account, Token } from "../api/types";
import { navigate, urlAfterSignIn } from "../router";
import { SessionContext, useVisitor } from "../session";
import { leaveSession } from "../sessionEnd";
import { Action } from "../ui/Action";
import type { Field, Values } from "../ui/fields";
import { Form } from "../ui/Form";
import { count, decimal, time } from "../ui/format";
import { messageOf } from "../ui/messages";
import { Await, Card, Facts, Heading, Problem, Secret } from "../ui/parts";
import { Table, type Column } from "../ui/Table";

async function signIn(credentials: Values): Promise<null> {
  await send("POST", "session", credentials).catch((error: unknown) => {
    if (!isRefusal(error, "wrong-password")) throw error;
    throw new Error(
      "link" in credentials
        ? "The link has been used, or is past its time."
        : "The name or the password is wrong.",
    );
  });
  await reloadAll(); // or the next page would begin as a visitor's
  if (location.pathname === "/sign-in") navigate(urlAfterSignIn(), "replace");
  return null;
}

async function register(values: Values): Promise<null> {
  const { name } = await send<Account>("POST", "accounts", values);
  return signIn({ account: name, password: values.password ?? "" });
}

/** Uses the code of a sign-in link, and returns why that failed, if it did. */
function useLink(): string | undefined {
  const [error, setError] = useState<string>();
  useEffect(() => {
    const link = location.hash.slice(1);
    if (link.startsWith("link_")) {
      history.replaceState(null, "", location.pathname + location.search);
      signIn({ link }).catch((cause) => setError(messageOf(cause)));
    }
  }, []);
  return error;
}

const NEW_PASSWORD: Field = {
  name: "password",
  label: "New password",
  type: "password",
  required: true,
  autocomplete: "new-password",
  placeholder: "8 characters or more",
};

export function SignInPage({
  hasSessionEnded = false,
}: {
  hasSessionEnded?: boolean;
}): JSX.Element {
  const { registration } = useContext(SessionContext);
  const error = useLink();
  const name = { label: "Name", required: true, autocomplete: "username" };
  const invitation: Field[] =
    registration === "invitation"
      ? [{ name: "invitation", label: "Invitation", required: true }]
      : [];
  return (
    <div class="narrow">
      <Heading
        title="Sign in"
        about={
          hasSessionEnded ? "Your session has ended. Sign in to go on where you were." : undefined
        }
      />
      {error !== undefined && <Problem>{error}</Problem>}
      <div class="card">
        <Form
          action="Sign in"
          submit={signIn}
          fields={[
            { ...name, name: "account", placeholder: "Or e-mail address" },
            {
              name: "password",
              label: "Password",
              type: "password",
              required: true,
              autocomplete: "current-password",
            },
          ]}
        />
      </div>
      {registration === "closed" ? (
        <p class="quiet">Accounts here are made by an admin.</p>
      ) : (
        <Card title="New here?">
          <Form
            action="Register"
            submit={register}
            fields={[
              { ...name, name: "name", label: "Choose a name" },
              NEW_PASSWORD,
              ...invitation,
            ]}
          />
        </Card>
      )}
    </div>
  );
}

/** Where an invitation leads. With a slug it is a tournament's join link. */
export function JoinPage({ slug }: { slug?: string }): JSX.Element {
  const { account } = useVisitor();
  const invitation = location.hash.slice(1);
  const arrive = (): void =>
    navigate(slug === undefined ? "/play" : `/tournaments/${slug}`, "replace");
  const join = async (values: Values): Promise<null> => {
    await register({ ...values, invitation });
    arrive();
    return null;
  };
  const fields: Field[] = [
    { name: "display_name", label: "Your full name", autocomplete: "name" },
    { name: "name", label: "Choose a name", required: true, placeholder: "lower-case-name" },
    NEW_PASSWORD,
  ];
  const signInFirst = `/sign-in?${new URLSearchParams({ next: location.pathname + location.hash })}`;
  return (
    <div class="narrow">
      <Heading title={slug === undefined ? "You are invited" : `Join ${slug}`} />
      <div class="card">
        {account === null && <Form action="Make my account" fields={fields} submit={join} />}
        {account !== null && slug === undefined && <p>You have an account already.</p>}
        {account !== null && slug !== undefined && (
          <Action
            method="POST"
            path={`tournaments/${slug}/join`}
            body={{ invitation }}
            then={arrive}
          >
            Join as {account.name}
          </Action>
        )}
      </div>
      {account === null && slug !== undefined && (
        <p class="quiet">
          If you have an account already, <a href={signInFirst}>sign in</a> first.
        </p>
      )}
    </div>
  );
}

const TOKENS: Column<Token>[] = [
  { title: "Token", kind: "main", cell: (token) => token.name },
  { title: "Account", kind: "minor", cell: (token) => token.account },
  { title: "Last used", kind: "minor", cell: (token) => time(token.last_used_at) },
  {
    title: "Action",
    cell: (token) => (
      <Action
        method="DELETE"
        path={`tokens/${token.id}`}
        confirm={`Revoke ${token.name} for good?`}
      >
        Revoke
      </Action>
    ),
  },
];

async function makeToken(values: Values): Promise<JSX.Element> {
  const { token } = await send<Required<Token>>("POST", "tokens", values);
  return <Secret about="Put this in TANKARD_TOKEN.">{token}</Secret>;
}

export function usage(account: Account): Record<string, string> {
  const of = (quota: number | null): string => (quota === null ? "" : ` of ${count(quota)}`);
  return {
    Bots: count(account.used_bots) + of(account.quota_bots),
    Uploads: `${decimal(account.used_storage_bytes / 2 ** 20, 1)}${of(account.quota_storage_mb)} MiB`,
    "Waiting matches": count(account.used_matches) + of(account.quota_matches),
  };
}

export function AccountPage(): JSX.Element | null {
  const { account, isAdmin } = useVisitor();
  const tokens = useAll<Token>("tokens");
  if (account === null) return null;
  const current: Field[] =
    account.has_password && !isAdmin
      ? [
          {
            name: "current_password",
            label: "Current password",
            type: "password",
            required: true,
            autocomplete: "current-password",
          },
        ]
      : [];
  return (
    <>
      <Heading title={account.name} state={account.role}>
        <a class="button" href={`/bots?owner=${account.name}`}>
          Your bots
        </a>
        <a class="button" href="/account/claims">
          Claims
        </a>
        <Action method="DELETE" path="session" then={leaveSession}>
          Sign out
        </Action>
      </Heading>
      <div class="card figures">
        <Facts of={usage(account)} />
      </div>
      <Card title="API tokens">
        <Await what={tokens}>
          {(rows) => (
            <Table
              label="Tokens"
              rows={rows}
              columns={TOKENS}
              empty="The command line and scripts need a token."
            />
          )}
        </Await>
        <Form
          action="Make a token"
          submit={makeToken}
          fields={[
            { name: "name", label: "What it is for", required: true },
            { name: "expires_at", label: "Expires, if ever", type: "datetime-local" },
          ]}
        />
      </Card>
      <Card title="Display name">
        <Form
          isEditing
          action="Set the name"
          fields={[
            {
              name: "display_name",
              label: "Your name in tournaments",
              value: account.display_name ?? "",
            },
          ]}
          submit={(values) => send("PATCH", `accounts/${account.name}`, values).then(() => "Set.")}
        />
      </Card>
      <Card title="Password">
        {account.email !== null && <p class="quiet">You can sign in as {account.email} too.</p>}
        <Form
          action="Set the password"
          fields={[...current, NEW_PASSWORD]}
          submit={(values) =>
            send("PATCH", `accounts/${account.name}`, values).then(
              () => "Set. Your other browsers are signed out.",
            )
          }
        />
      </Card>
    </>
  );
}
