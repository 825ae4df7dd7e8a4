import type { ComponentChildren, JSX } from "preact";
import type { Match, Timeline } from "../api/types";
import type { Playback } from "./usePlayback";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const LEAP_TURNS = 50;

export const KEYS: [string, string][] = [
  ["Space", "Play or pause"],
  ["← →", "One frame; with Shift, 50 turns"],
  ["[ ]", "The round before, or after"],
  ["D", "The next death"],
  ["− +", "Slower, or faster"],
];

function setSpeed({ player }: Playback, speed: number | undefined): void {
  player.speed = speed ?? player.speed;
  player.setPlaying(player.isPlaying);
}

/** Returns whether the key was one of ours. */
export function handleKey(event: KeyboardEvent, playback: Playback, timeline?: Timeline): boolean {
  const { player, round } = playback;
  const move = (direction: 1 | -1): void =>
    void (event.shiftKey
      ? player.seek(player.turn + direction * LEAP_TURNS)
      : player.step(direction));
  const deaths = timeline?.marks.filter((mark) => mark.type === "death") ?? [];
  const faster = (): void => setSpeed(playback, SPEEDS[SPEEDS.indexOf(player.speed) + 1]);
  const actions: Record<string, () => void> = {
    " ": playback.toggle,
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    "[": () => playback.goToRound(round - 1),
    "]": () => playback.goToRound(round + 1),
    d: () =>
      void player.seek(
        (deaths.find((mark) => mark.turn > player.turn) ?? deaths[0])?.turn ?? player.turn,
      ),
    "-": () => setSpeed(playback, SPEEDS[SPEEDS.indexOf(player.speed) - 1]),
    "+": faster,
    "=": faster,
  };
  const taken =
    event.key === " "
      ? "button, summary, input:not([type=range])"
      : "input:not([type=range], [type=checkbox])";
  const isElsewhere =
    (event.target as Element).closest(`select, textarea, .table, .code, ${taken}`) !== null;
  const action =
    isElsewhere || event.ctrlKey || event.metaKey || event.altKey ? undefined : actions[event.key];
  action?.();
  return action !== undefined;
}

export function IconButton(props: {
  label: string;
  path: string;
  onClick: () => void;
  primary?: boolean;
}): JSX.Element {
  return (
    <button
      class={props.primary ? "icon primary" : "icon"}
      aria-label={props.label}
      title={props.label}
      onClick={props.onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={props.path} />
      </svg>
    </button>
  );
}

export function Controls(props: {
  playback: Playback;
  match: Match;
  children: ComponentChildren;
}): JSX.Element {
  const { playback, match } = props;
  const { player, round } = playback;
  const rounds = Array.from({ length: match.rounds_played }, (_, index) => index + 1);
  return (
    <div class="controls">
      <IconButton
        label="Step back"
        path="M3 3h2v10H3zM13 3v10L6 8z"
        onClick={() => void player.step(-1)}
      />
      <IconButton
        primary
        label={player.isPlaying ? "Pause" : "Play"}
        path={player.isPlaying ? "M4 3h3v10H4zM9 3h3v10H9z" : "M4 2v12l10-6z"}
        onClick={playback.toggle}
      />
      <IconButton
        label="Step forward"
        path="M11 3h2v10h-2zM3 3v10l7-5z"
        onClick={() => void player.step(1)}
      />
      <span class="quiet position">
        Turn {player.turn} of {player.stage?.turns ?? "…"}
      </span>
      {props.children}
      <select
        aria-label="Round"
        value={round}
        onChange={(event) => playback.goToRound(Number(event.currentTarget.value))}
      >
        {rounds.map((number) => (
          <option key={number} value={number}>
            Round {number} of {match.rounds}
          </option>
        ))}
      </select>
      <select
        aria-label="Speed"
        value={player.speed}
        onChange={(event) => setSpeed(playback, Number(event.currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </div>
  );
}
