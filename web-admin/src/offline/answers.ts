// Answers the viewer's requests from the page itself, which workbench/replay_page.c has written.
import type { Frame, LogEntry, Match, SeatStats, Timeline } from "../api/types";
import { shotsOf, type Range, type Shot } from "../viewer/model";

export type LocalMatch = Match & { stats: SeatStats[] };

interface Pacing {
  timeline: Timeline;
  /** The turns that are shown, each with its delay and any pause. */
  beats: [number, number, Frame["pause"]?][];
}

interface Round {
  layers: Range["layers"];
  animation_ms: number;
  log: LogEntry[];
  /** For following nobody, and then for following each seat, if any has cues of its own. */
  pacings: Pacing[];
  turns: { layers: Frame["layers"]; tanks: number[][] }[];
  shots: Shot[];
}

const USUAL_DELAY_MS = 33;

export async function unpack<Value>(id: string): Promise<Value> {
  const letters = atob(document.getElementById(id)?.textContent ?? "");
  const packed = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]);
  const text = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(text).json()) as Value;
}

async function unpackRound(number: number): Promise<Round> {
  const round = await unpack<Round>(`round-${number}`);
  const frames = round.turns.map(({ layers }, index) => ({ turn: index + 1, delay_ms: 0, layers }));
  return { ...round, shots: shotsOf(frames) };
}

let latest: { number: number; round: Promise<Round> } | undefined;

function roundAt(number: number): Promise<Round> {
  if (latest?.number !== number) latest = { number, round: unpackRound(number) };
  return latest.round;
}

function pacingOf({ pacings }: Round, query: URLSearchParams): Pacing | undefined {
  return pacings[Number(query.get("follow") ?? -1) + 1] ?? pacings[0];
}

/** A drawing's id is "d" and its seat. */
function withOwnDrawing(layers: Frame["layers"], follow: string | null): Frame["layers"] {
  const kept = Object.entries(layers.overlay ?? {}).filter(
    ([id]) => follow === null || !id.startsWith("d") || Number(id.slice(1)) === Number(follow),
  );
  return { ...layers, overlay: Object.fromEntries(kept) };
}

function spanOf(round: Round, query: URLSearchParams): [number, number] {
  const first = Math.min(Number(query.get("from") ?? 1), round.turns.length);
  return [first - 1, Number(query.get("to") ?? first + Number(query.get("limit")) - 1)];
}

/** A turn that the cues skip is sent with no delay, so the player passes over it. */
function rangeOf(match: Match, round: Round, query: URLSearchParams): Range {
  const beats = new Map(pacingOf(round, query)?.beats.map(([turn, ...rest]) => [turn, rest]));
  const [start, end] = spanOf(round, query);
  const frames = round.turns.slice(start, end).map(({ layers }, index): Frame => {
    const turn = start + index + 1;
    const [delay = 0, pause] =
      query.get("cues") === "false" ? [USUAL_DELAY_MS] : (beats.get(turn) ?? []);
    const patch = index === 0 ? (round.shots[start]?.picture ?? {}) : layers;
    return { turn, delay_ms: delay, pause, layers: withOwnDrawing(patch, query.get("follow")) };
  });
  const { layers, animation_ms } = round;
  const { width, height } = match;
  return { layers, animation_ms, width, height, turns: round.turns.length, frames, next: null };
}

function tankOf(values: number[]): object {
  const [x, y, speed, direction, gun_direction, radar_direction, energy, gun_heat] = values;
  return { x, y, speed, direction, gun_direction, radar_direction, energy, gun_heat };
}

export async function answer(match: LocalMatch, path: string): Promise<unknown> {
  const [place = "", parameters] = path.split("?");
  const query = new URLSearchParams(parameters);
  const [kind, , part, number, detail] = place.split("/");
  if (kind === "bots") return { owner: "", public_logs: true };
  if (part === "stats") return { items: match.stats, next: null };
  const round = await roundAt(Number(number ?? query.get("round")));
  if (detail === "timeline") return pacingOf(round, query)?.timeline;
  if (detail === "layers") return rangeOf(match, round, query);
  const items =
    part === "logs"
      ? round.log.filter((entry) => entry.seat === Number(query.get("seat")))
      : round.turns
          .slice(...spanOf(round, query))
          .map(({ tanks }) => ({ tanks: tanks.map(tankOf) }));
  return { items, next: null };
}
