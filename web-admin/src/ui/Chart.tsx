import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type uPlot from "uplot";
import "uplot/dist/uPlot.min.css";

const HEIGHT = 200;

// Colours that suit both themes, since a canvas cannot follow the style sheet.
export const AXIS = { stroke: "#808c9b", grid: { stroke: "#808c9b26" }, ticks: { show: false } };
export const ORANGE = "#e08a1e";
export const BLUE = "#4a94e0";
export const LINE = { width: 2, points: { size: 6 } };

export interface Plot {
  options: Omit<uPlot.Options, "width" | "height">;
  data: uPlot.AlignedData;
}

/** It is drawn anew whenever `plot` is another object. */
export function Chart({ plot, label }: { plot: Plot; label: string }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    const size = (): { width: number; height: number } => ({
      width: element.clientWidth,
      height: HEIGHT,
    });
    // Imported here, it starts up only on the pages that have a chart.
    const made = import("uplot").then(
      ({ default: Plotter }) => new Plotter({ ...plot.options, ...size() }, plot.data, element),
    );
    const resize = (): void => void made.then((chart) => chart.setSize(size()));
    addEventListener("resize", resize);
    return () => {
      removeEventListener("resize", resize);
      void made.then((chart) => chart.destroy());
    };
  }, [plot]);
  return <div ref={holder} class="chart" role="img" aria-label={label} />;
}
