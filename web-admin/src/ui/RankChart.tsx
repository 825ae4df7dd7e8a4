import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import type { HistoryPoint } from "../api/types";
import { decimal } from "./format";

const HEIGHT = 200;
const HOUR_S = 3600;

// Colours that suit both themes, since a canvas cannot follow the style sheet.
const AXIS = { stroke: "#808c9b", grid: { stroke: "#808c9b26" }, ticks: { show: false } };

function options(width: number, times: number[]): uPlot.Options {
  const line = { width: 2, points: { size: 6 } };
  const [first = 0, last = 0] = [times[0], times.at(-1)]; // of one point, uPlot would make years
  return {
    width,
    height: HEIGHT,
    scales: {
      x: { range: () => [Math.min(first, last - 6 * HOUR_S) - HOUR_S / 4, last + HOUR_S / 4] },
      rank: { dir: -1, range: (_, best, worst) => [Math.max(0.5, best - 1), worst + 1] },
      aps: { range: (_, low, high) => [Math.max(0, low - 2), Math.min(100, high + 2)] },
    },
    series: [
      {},
      { ...line, label: "Rank", scale: "rank", stroke: "#e08a1e" },
      {
        ...line,
        label: "APS",
        scale: "aps",
        stroke: "#4a94e0",
        value: (_, value) => decimal(value),
      },
    ],
    axes: [
      { ...AXIS, space: 90 },
      { ...AXIS, scale: "rank", size: 40, incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500] },
      { ...AXIS, scale: "aps", side: 1, size: 44, grid: { show: false } },
    ],
  };
}

export function RankChart({ points }: { points: HistoryPoint[] }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    const times = points.map((point) => Date.parse(point.time) / 1000);
    const series = [points.map((point) => point.rank), points.map((point) => point.aps)];
    // Imported here, it starts up only on the pages that have a chart.
    const made = import("uplot").then(
      ({ default: Plot }) =>
        new Plot(options(element.clientWidth, times), [times, ...series], element),
    );
    const resize = (): void =>
      void made.then((chart) => chart.setSize({ width: element.clientWidth, height: HEIGHT }));
    addEventListener("resize", resize);
    return () => {
      removeEventListener("resize", resize);
      void made.then((chart) => chart.destroy());
    };
  }, [points]);
  return (
    <div
      ref={holder}
      class="chart"
      role="img"
      aria-label={`Rank over time; now ${points.at(-1)?.rank ?? ""}`}
    />
  );
}
