// What the pages of a tournament share.
import type { JSX } from "preact";
import { withQuery } from "../../api/client";
import { useAll, useOne, type Freshness, type Loaded } from "../../api/load";
import type { Bout, Placing, SeededBot, Tournament } from "../../api/types";
import { useVisitor } from "../../session";
import { label, sentence } from "../../ui/format";
import { BotLink } from "../../ui/parts";

export interface Props {
  tournament: Tournament;
}

export type Entrant = Omit<SeededBot, "seed">;

export function ofTournament(slug: string): Freshness<unknown> {
  return { on: (news) => news.tournament === slug };
}

export function useTournament(slug: string): Loaded<Tournament> {
  return useOne<Tournament>(`tournaments/${slug}`, ofTournament(slug));
}

/** `upTo` hides all but the first so many bouts. */
export function useBouts({ slug }: Tournament, upTo: number | null = null): Loaded<Bout[]> {
  return useAll<Bout>(withQuery(`tournaments/${slug}/bouts`, { up_to: upTo }), ofTournament(slug));
}

export function useStandings({ slug }: Tournament, upTo: number | null = null): Loaded<Placing[]> {
  const path = withQuery(`tournaments/${slug}/standings`, { up_to: upTo });
  return useAll<Placing>(path, ofTournament(slug));
}

export function useRuns(tournament: Tournament): boolean {
  const { mayOrganise, mayTouch } = useVisitor();
  return mayOrganise && mayTouch(tournament.organiser);
}

export function formatOf({ format, playoff }: Tournament): string {
  return sentence(format.replace("-", " ")) + (playoff === null ? "" : " and play-off");
}

/** In a class most robots have the same name, so an entry goes by its person. */
export function nameOf(entrant: Entrant, tournament: Tournament): string {
  const isByPerson = tournament.sealed || entrant.display_name !== null;
  if (!isByPerson || entrant.owner === tournament.organiser) return label(entrant);
  const person = entrant.display_name ?? entrant.owner;
  return tournament.entries_per_account === 1 ? person : `${person}: ${label(entrant)}`;
}

export function EntrantName({ entrant, tournament }: Props & { entrant: Entrant }): JSX.Element {
  const name = nameOf(entrant, tournament);
  if (tournament.sealed) return <span title={label(entrant)}>{name}</span>;
  if (name === label(entrant)) return <BotLink bot={entrant} />;
  return <a href={`/bots/${entrant.bot_id}`}>{name}</a>;
}

export function isLeague({ format }: Tournament, bout: Bout): boolean {
  return bout.stage === "main" && (format === "round-robin" || format === "melee");
}

export function titleOfRound(tournament: Tournament, bout: Bout, bouts: Bout[]): string {
  const { stage, round } = bout;
  if (isLeague(tournament, bout))
    return tournament.format === "melee" ? `Heats, round ${round}` : `Round ${round}`;
  if (tournament.format === "double-elimination") {
    if (stage === "final") return round === 1 ? "Final" : "Second final, if needed";
    return `${stage === "main" ? "Winners'" : "Losers'"} round ${round}`;
  }
  const left = (bouts.at(-1)?.round ?? round) - round;
  return ["Final", "Semi-finals", "Quarter-finals"][left] ?? `Round of ${2 ** (left + 1)}`;
}
