import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Timeline } from "../api/types";
import type { Player } from "./player";

const HEIGHT = 100;
const FLOOR = 82; // the marks stand below it

function Chart({ timeline }: { timeline: Timeline }): JSX.Element {
  const { energy, energy_step: step, seats, marks, cues, turns } = timeline;
  const highest = Math.max(100, ...energy.map((series) => Math.max(...series)));
  const line = (series: number[]): string =>
    series
      .map((value, i) => `${i * step},${(FLOOR - (value / highest) * (FLOOR - 4)).toFixed(1)}`)
      .join(" ");
  return (
    <svg
      viewBox={`0 0 ${Math.max(1, turns - 1)} ${HEIGHT}`}
      preserveAspectRatio="none"
      role="img"
      aria-label="Each tank's energy, with hits and deaths marked"
    >
      {cues
        .filter((cue) => cue.kind === "skip")
        .map((cue, i) => (
          <rect
            key={i}
            class="skipped"
            x={cue.from - 1}
            width={Math.max(0, cue.to - cue.from)}
            height={HEIGHT}
          />
        ))}
      {energy.map((series, seat) => (
        <polyline key={seat} points={line(series)} stroke={seats[seat]?.color} />
      ))}
      {marks.map(({ turn, type, seat }, i) => (
        <line
          key={i}
          class={type}
          x1={turn - 1}
          x2={turn - 1}
          y1={type === "death" ? 0 : FLOOR + 5}
          y2={HEIGHT}
          stroke={seats[seat]?.color}
        />
      ))}
    </svg>
  );
}

/** The round's energy chart, which is also where one seeks. */
export function Scrubber({
  player,
  timeline,
}: {
  player: Player;
  timeline?: Timeline;
}): JSX.Element {
  const chart = useMemo(() => timeline && <Chart timeline={timeline} />, [timeline]);
  const turns = player.stage?.turns ?? 1;
  return (
    <div class="scrubber">
      {chart}
      <div
        class="playhead"
        style={{ transform: `translateX(${(100 * (player.turn - 1)) / Math.max(1, turns - 1)}%)` }}
      />
      <input
        type="range"
        aria-label="Turn"
        min={1}
        max={turns}
        value={player.turn}
        onInput={(event) => void player.seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
