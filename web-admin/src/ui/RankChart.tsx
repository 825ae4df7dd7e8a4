import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { HistoryPoint } from "../api/types";
import { AXIS, BLUE, Chart, LINE, ORANGE, type Plot } from "./Chart";
import { decimal } from "./format";

const HOUR_S = 3600;

function plotOf(points: HistoryPoint[]): Plot {
  const times = points.map((point) => Date.parse(point.time) / 1000);
  const [first = 0, last = 0] = [times[0], times.at(-1)]; // of one point, uPlot would make years
  return {
    data: [
      times,
      points.map((point) => point.rank),
      points.map((point) => point.estimate ?? point.aps),
    ],
    options: {
      scales: {
        x: { range: () => [Math.min(first, last - 6 * HOUR_S) - HOUR_S / 4, last + HOUR_S / 4] },
        rank: { dir: -1, range: (_, best, worst) => [Math.max(0.5, best - 1), worst + 1] },
        aps: { range: (_, low, high) => [Math.max(0, low - 2), Math.min(100, high + 2)] },
      },
      series: [
        {},
        { ...LINE, label: "Rank", scale: "rank", stroke: ORANGE },
        {
          ...LINE,
          label: "Estimate",
          scale: "aps",
          stroke: BLUE,
          value: (_, value) => decimal(value),
        },
      ],
      axes: [
        { ...AXIS, space: 90 },
        { ...AXIS, scale: "rank", size: 40, incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500] },
        { ...AXIS, scale: "aps", side: 1, size: 44, grid: { show: false } },
      ],
    },
  };
}

export function RankChart({ points }: { points: HistoryPoint[] }): JSX.Element {
  const plot = useMemo(() => plotOf(points), [points]);
  return <Chart plot={plot} label={`Rank over time; now ${points.at(-1)?.rank ?? ""}`} />;
}
