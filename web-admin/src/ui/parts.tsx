// The small pieces that pages are made of.
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Loaded } from "../api/load";
import { isRefusal } from "../api/refusal";
import type { Identity } from "../api/types";
import { isEmbedded, signInUrl } from "../router";
import { useVisitor } from "../session";
import { messageOf } from "./messages";

export function Problem({ children }: { children: string }): JSX.Element {
  return (
    <p class="problem" role="alert">
      {children}
    </p>
  );
}

export function Empty({ children }: { children: ComponentChildren }): JSX.Element {
  return <p class="empty">{children}</p>;
}

function SignInLink({ children }: { children: string }): JSX.Element {
  return (
    <a href={signInUrl()} target={isEmbedded ? "_blank" : undefined}>
      {children}
    </a>
  );
}

/** What is private is not found by a visitor, who may be its owner. */
function FailedReading({ error, reload }: Loaded<unknown>): JSX.Element {
  const { account } = useVisitor();
  if (isRefusal(error, "not-signed-in"))
    return (
      <Empty>
        <SignInLink>Sign in</SignInLink> to see this.
      </Empty>
    );
  return (
    <p class="problem" role="alert">
      {messageOf(error)}{" "}
      {account === null && isRefusal(error, "not-found") && (
        <>
          If it is private, <SignInLink>sign in</SignInLink> to see it.{" "}
        </>
      )}
      <button onClick={reload}>Try again</button>
    </p>
  );
}

/** Shows that something is loading, or why it failed, or else what `children` makes of it. */
export function Await<Value>({
  what,
  children,
}: {
  what: Loaded<Value>;
  children: (value: Value) => ComponentChildren;
}): JSX.Element {
  return (
    <>
      {what.error !== undefined && <FailedReading {...what} />}
      {what.value !== undefined && children(what.value)}
      {what.value === undefined && what.error === undefined && (
        <p class="loading" role="status">
          Loading…
        </p>
      )}
    </>
  );
}

export function Heading(props: {
  title: string;
  about?: ComponentChildren;
  state?: string;
  children?: ComponentChildren;
}): JSX.Element {
  useEffect(() => {
    const earlier = document.title; // of the page that waits behind the sign-in form
    document.title = `${props.title} · Tankard`;
    return () => void (document.title = earlier);
  }, [props.title]);
  return (
    <div class="heading">
      <div>
        <h1>
          {props.title} {props.state !== undefined && <Badge state={props.state} />}
        </h1>
        {props.about !== undefined && <p class="quiet">{props.about}</p>}
      </div>
      {props.children && <div class="actions">{props.children}</div>}
    </div>
  );
}

export function Card(props: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="card">
      <div class="card-head">
        <h2>{props.title}</h2>
        {props.aside && <div class="actions">{props.aside}</div>}
      </div>
      {props.children}
    </section>
  );
}

const TONES: Record<string, string[]> = {
  live: ["running", "playing", "entering", "online", "public"],
  good: ["ok", "better", "active", "approved"],
  bad: [
    "failed",
    "threw",
    "never_acted",
    "crashed",
    "stalled",
    "violated",
    "worse",
    "void",
    "disabled",
    "disqualified",
  ],
};

export function Badge({ state }: { state: string }): JSX.Element {
  const tone = Object.keys(TONES).find((name) => TONES[name]?.includes(state)) ?? "";
  return <span class={`badge ${tone}`}>{state.replace("_", " ")}</span>;
}

/** A bot of a local match has no id, and so no page. */
export function BotLink({ bot, href }: { bot: Identity; href?: string }): JSX.Element {
  return (
    <a href={href ?? (bot.bot_id > 0 ? `/bots/${bot.bot_id}` : undefined)}>
      {bot.name}
      {bot.version !== "" && <span class="quiet"> {bot.version}</span>}
    </a>
  );
}

export function Facts({ of }: { of: Record<string, ComponentChildren> }): JSX.Element {
  return (
    <dl class="facts">
      {Object.entries(of).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Secret({ about, children }: { about: string; children: string }): JSX.Element {
  return (
    <div class="secret">
      <p>{about} It is shown only this once.</p>
      <pre>{children}</pre>
    </div>
  );
}
