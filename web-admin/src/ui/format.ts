import type { Identity, Standing, Tournament } from "../api/types";

/** What matches, batches, ladders and tournaments have in common. */
export type Settings = Pick<Tournament, "rules" | "rounds" | "width" | "height">;

export function label(bot: Pick<Identity, "name" | "version">): string {
  return bot.version === "" ? bot.name : `${bot.name} ${bot.version}`;
}

export function decimal(value: number | null, digits = 2): string {
  return value === null ? "–" : value.toFixed(digits).replace("-", "−");
}

export function signed(value: number | null): string {
  return value !== null && value > 0 ? `+${decimal(value)}` : decimal(value);
}

export function estimateOf(row: Pick<Standing, "estimate" | "provisional">): string {
  return row.provisional && row.estimate !== null
    ? `~${decimal(row.estimate)}`
    : decimal(row.estimate);
}

export function interval(value: number | null): string {
  return value === null ? "" : `± ${decimal(value)}`;
}

// The first use of Intl in a page takes tens of milliseconds, so a replay does without.
let timeFormat: Intl.DateTimeFormat | undefined;

export function count(value: number, noun = ""): string {
  const digits = String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
  const plural = noun.endsWith("h") ? `${noun}es` : `${noun}s`;
  return noun === "" ? digits : `${digits} ${value === 1 ? noun : plural}`;
}

export function time(value: string | null): string {
  timeFormat ??= new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  return value === null ? "–" : timeFormat.format(new Date(value));
}

export function rulesOf({ rules }: Settings): string {
  if (rules === null) return "The rules that its bots were written for";
  return rules === "classic" ? "Classic rules" : "Tank Royale rules";
}

export function terms(settings: Settings): string {
  return `${rulesOf(settings)} · ${count(settings.rounds, "round")} · ${settings.width}×${settings.height}`;
}

/** Only for our own words: a name or a path must keep its case. */
export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
