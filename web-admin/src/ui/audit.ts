// What admins have done, in words. It knows nothing of the page.
import type { AuditEntry } from "../api/types";

type Fields = Record<string, unknown>;

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.map(shown).join(", ");
  if (value === null || value === "") return "nothing";
  return typeof value === "string" ? value : JSON.stringify(value);
}

const CRITERIA: Record<string, string> = {
  imported: "that were imported",
  bot: "of the bot $",
  match: "of match $",
  worker: "played by $",
  key: "sent with key $",
  client: "from Robocode $",
  from: "since $",
  to: "until $",
  ladder: "on $",
};

export function criteriaInWords(criteria: Fields): string {
  return Object.entries(CRITERIA)
    .filter(([name]) => (criteria[name] ?? null) !== null)
    .map(([name, words]) => words.replace("$", () => shown(criteria[name])))
    .join(" ");
}

/**
 * A $1 or a $2 is a part of the path, a {field} is the request's, and {made} is the number of what
 * was made. A part in brackets is left out if its field is missing.
 */
export const DEEDS: Record<string, string> = {
  "POST session": "signed in",
  "DELETE session": "signed out",
  "POST accounts": "made the account {name}[, as {role}]",
  "PATCH accounts/*": "changed the account $1: {changes}",
  "POST tokens": "made the token “{name}”[ for {account}]",
  "DELETE tokens/*": "revoked token $1",
  "POST invitations": "made an invitation[ for {note}]",
  "DELETE invitations/*": "revoked invitation $1",
  "POST bots": "added a bot[, {name}][, as number {made}]",
  "PATCH bots/*": "changed bot $1: {changes}",
  "DELETE bots/*": "deleted bot $1",
  "POST bots/*/secret": "gave bot $1 a new secret",
  "DELETE bots/*/memories/*": "cleared data that bot $1 had saved",
  "POST claims": "claimed [{name}][the package {package}]",
  "POST claims/*/approve": "approved claim $1",
  "POST claims/*/refuse": "refused claim $1",
  "POST arenas": "set up the arena {name}",
  "POST matches": "queued match {made}, between {bots}",
  "POST matches/*/cancel": "cancelled match $1",
  "POST matches/*/rerun": "played match $1 again",
  "POST matches/*/cues": "added a {kind} to the replay of match $1",
  "DELETE matches/*/cues/*": "removed cue $2 from match $1",
  "DELETE matches/*/replay": "deleted the replay of match $1",
  "PUT matches/*/pin": "pinned the replay of match $1",
  "DELETE matches/*/pin": "unpinned the replay of match $1",
  "POST batches": "queued batch {made}, for {bots}",
  "POST batches/*/cancel": "cancelled batch $1",
  "POST comparisons": "began comparing {candidate} with {baseline}",
  "POST ladders": "made the ladder {slug}[, with the preset {preset}]",
  "PATCH ladders/*": "changed the ladder $1: {changes}",
  "DELETE ladders/*": "deleted the ladder $1",
  "POST ladders/*/rebuild": "rebuilt the standings of $1",
  "PUT ladders/*/backdrop": "set the backdrop of $1",
  "DELETE ladders/*/backdrop": "removed the backdrop of $1",
  "POST ladders/*/entries": "entered bot {bot} in the ladder $1",
  "DELETE ladders/*/entries/*": "retired bot $2 from the ladder $1",
  "POST ladders/*/imports": "imported one of LiteRumble's answers into $1",
  "POST ladders/*/bans":
    "banned [bot {bot}][the name {name}][the account {account}] from $1: {reason}",
  "DELETE ladders/*/bans/*": "lifted ban $2 on $1",
  "POST ladders/*/rumble-keys": "made a key to $1[ for {note}]",
  "DELETE ladders/*/rumble-keys/*": "revoked key $2 to $1",
  "POST voidings": "voided the results {criteria}[: {reason}]",
  "POST voidings/*/undo": "undid voiding $1",
  "POST tournaments": "made the tournament {slug}",
  "PATCH tournaments/*": "changed the tournament $1: {changes}",
  "DELETE tournaments/*": "deleted the tournament $1",
  "POST tournaments/*/rehearsals": "rehearsed the tournament $1",
  "POST tournaments/*/reveal": "revealed more of the tournament $1",
  "POST tournaments/*/practice": "practised for the tournament $1",
  "POST tournaments/*/members": "imported or previewed a roster for $1",
  "DELETE tournaments/*/members/*": "took account $2 off the roster of $1",
  "POST tournaments/*/sign-in-links": "made sign-in links for the members of $1",
  "POST tournaments/*/invitations": "made a join link for $1",
  "DELETE tournaments/*/invitations/*": "revoked join link $2 of $1",
  "POST tournaments/*/join": "joined the tournament $1",
  "POST tournaments/*/corrections": "made a correction of the kind {kind} to $1",
  "POST tournaments/*/corrections/*/undo": "undid correction $2 of $1",
  "POST webhooks": "added a webhook",
  "DELETE webhooks/*": "deleted webhook $1",
  "POST webhooks/*/test": "sent webhook $1 a test",
  "POST webhooks/*/retry": "had webhook $1 tried again",
  "DELETE accounts/*": "erased the account that is now $1",
  "POST tournaments/*/start": "started the tournament $1",
  "POST tournaments/*/cancel": "cancelled the tournament $1",
  "POST tournaments/*/entries": "entered bot {bot} in the tournament $1",
  "DELETE tournaments/*/entries/*": "withdrew bot $2 from the tournament $1",
  "POST tournaments/*/bouts/*/walkover": "gave bout $2 of $1 to bot {winner_id}",
};

function filled(template: string, fields: Fields, parts: string[]): string {
  const has = (name = ""): boolean => (fields[name] ?? "") !== "";
  return template
    .replace(/\[([^\]]*)\]/g, (_, text: string) => (has(/\{(\w+)\}/.exec(text)?.[1]) ? text : ""))
    .replace(/\{(\w+)\}|\$(\d)/g, (_, name?: string, index?: string) =>
      name === undefined ? (parts[Number(index)] ?? "") : shown(fields[name] ?? null),
    );
}

/** The words that follow the admin's name. */
export function deedOf({ method, path, request, location }: AuditEntry): string {
  const route = `${method} ${path.replace("/api/v1/", "").replace(/\/$/, "")}`;
  const fields: Fields = {
    ...request,
    made: location?.split("/").at(-1),
    criteria: criteriaInWords(request),
    changes: Object.entries(request)
      .map(([name, value]) => `${name.replaceAll("_", " ")} to ${shown(value)}`)
      .join(", "),
  };
  if (request.dry_run === true) return filled("counted the results {criteria}", fields, []);
  for (const [pattern, template] of Object.entries(DEEDS)) {
    const parts = new RegExp(`^${pattern.replaceAll("*", "([^/]+)")}$`).exec(route);
    if (parts) return filled(template, fields, parts);
  }
  return `sent ${route}`;
}
