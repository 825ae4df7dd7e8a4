// Failures, in the words of the page. The server's own words keep their letter case, since they
// may begin with a name or a path.
import { Refusal, type ProblemName } from "../api/refusal";
import type { Field } from "./fields";

type Labelled = Pick<Field, "name" | "label">;

/** For refusals whose detail tells a program what to send. */
const OWN_CAUSES: [ProblemName, string][] = [
  ["not-signed-in", "your session had ended; try again"],
  ["bot-is-private", "the bot has just become private; enter it again to publish it"],
  ["trial-failed", "the bot has just failed its trial; enter it again if you insist"],
];

const OPENINGS: [string, ProblemName[]][] = [
  ["Not found", ["not-found", "gone"]],
  ["Not allowed", ["forbidden", "quota-exceeded", "name-taken", "banned"]],
  [
    "Not accepted",
    ["malformed", "invalid", "too-large", "wrong-password", "several-bots", "build-failed"],
  ],
  ["Not now", ["rate-limited", "unavailable", "busy"]],
];

/** Phrases that the server addresses to users of the API and the command line. */
const REPHRASINGS: [RegExp, string][] = [
  [/^the body(?= is larger)/, "it"],
  [/; name the one you mean, with \?robot=NAME .*$/, "; keep only one of them"],
  [/with "tankard claim NAME", or under/, "under"],
  [/raise --match-time-limit$/, "ask the host for a longer limit"],
];

export function rephrased(text: string): string {
  return REPHRASINGS.reduce((result, [phrase, words]) => result.replace(phrase, words), text);
}

/** A detail names the field at fault first, as in "rounds must…" or "bots[1]: …". */
function withLabel(detail: string, fields: Labelled[]): string {
  return detail.replace(/^(\w+)(?:\[(\d+)\])?(?=:? )/, (whole, name: string, index?: string) => {
    const field = fields.find((each) => each.name === name);
    if (field === undefined) return whole;
    return `“${field.label}”${index === undefined ? "" : `, number ${Number(index) + 1}`}`;
  });
}

/** Why it failed, to follow a colon. `fields` are those of the form that was sent. */
export function causeOf(error: unknown, fields: Labelled[] = []): string {
  if (!(error instanceof Refusal)) return error instanceof Error ? error.message : String(error);
  const own = OWN_CAUSES.find(([name]) => error.is(name))?.[1];
  const mayNameField = error.is("malformed", "invalid", "forbidden", "wrong-password");
  return `${own ?? rephrased(withLabel(error.message, mayNameField ? fields : []))}.`;
}

/** Why it failed, as a sentence. */
export function messageOf(error: unknown, fields: Labelled[] = []): string {
  if (!(error instanceof Refusal)) return causeOf(error);
  const opening = OPENINGS.find(([, names]) => error.is(...names))?.[0];
  return `${opening ?? "That failed"}: ${causeOf(error, fields)}`;
}
