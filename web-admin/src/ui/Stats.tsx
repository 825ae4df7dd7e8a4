// What each tank of a match did: a table, hit rates, and a map of where it was.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useAll } from "../api/load";
import type { Match, SeatStats, Stats } from "../api/types";
import { AXIS, BLUE, Chart, LINE, ORANGE, type Plot } from "./Chart";
import { count, decimal } from "./format";
import { shortName } from "./matchNames";
import { Await, Card } from "./parts";
import { MINOR, numbers, Table, type Column } from "./Table";

export const percent = (value: number | null): string =>
  value === null ? "–" : `${decimal(value, 1)}%`;

export function statsColumns<Row extends Stats>(): Column<Row>[] {
  return [
    numbers<Stats>("Shots", "shots", count),
    numbers<Stats>("Hit rate", "hit_rate", percent),
    numbers<Stats>("Power", "mean_firepower", decimal, MINOR),
    numbers<Stats>("Distance", "mean_distance", count, MINOR),
    numbers<Stats>("Dealt", "damage_dealt", count, MINOR),
    numbers<Stats>("Taken", "damage_taken", count),
    numbers<Stats>("Walls", "wall_hits", count, MINOR),
    numbers<Stats>("Rams", "rams", count, MINOR),
    numbers<Stats>("Skipped", "skipped_turns", count, MINOR),
  ];
}

type Tank = SeatStats & { title: string };

const COLUMNS: Column<Tank>[] = [
  { title: "Tank", kind: "main", cell: (tank) => tank.title },
  ...statsColumns<Tank>(),
];

const COLOURS = [BLUE, ORANGE]; // as the viewer colours the first two sides

function plotOf(
  tanks: Tank[],
  axis: string,
  pointsOf: (tank: Tank) => [number, number | null][],
): Plot {
  const series = tanks.map(pointsOf);
  return {
    data: [series[0]?.map(([x]) => x) ?? [], ...series.map((points) => points.map(([, y]) => y))],
    options: {
      scales: {
        x: { time: false, range: (_, low, high) => [low - 0.5, high + 0.5] },
        y: { range: (_, __, high) => [0, Math.min(100, Math.max(10, 1.1 * high))] },
      },
      series: [
        { label: axis },
        ...tanks.map((tank, index) => ({
          ...LINE,
          label: tank.title,
          stroke: COLOURS[index],
          value: (_: unknown, value: number | null) => percent(value),
        })),
      ],
      axes: [
        { ...AXIS, incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000] },
        { ...AXIS, size: 40 },
      ],
    },
  };
}

function HeatMap(props: { tank: Tank; match: Match; colour?: string }): JSX.Element {
  const { map, title } = props.tank;
  const most = Math.max(1, ...map.flat());
  return (
    <figure>
      <svg
        class="heat"
        style={{ aspectRatio: props.match.width / props.match.height }}
        viewBox={`0 0 ${map[0]?.length ?? 1} ${map.length}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`Where ${title} spent its time`}
        fill={props.colour}
      >
        {map.map((row, y) =>
          row.map((turns, x) => (
            <rect
              key={x}
              x={x}
              y={map.length - 1 - y}
              width={1}
              height={1}
              opacity={Math.sqrt(turns / most)}
            />
          )),
        )}
      </svg>
      <figcaption class="quiet">Where {title} spent its time</figcaption>
    </figure>
  );
}

/** Two tanks are plotted at a time, since ten lines would say nothing. */
function Plots({ tanks, match }: { tanks: Tank[]; match: Match }): JSX.Element {
  const [seats, setSeats] = useState([0, tanks.length - 1]);
  const shown = useMemo(() => tanks.filter((tank) => seats.includes(tank.seat)), [tanks, seats]);
  const [byDistance, byRound] = useMemo(
    () => [
      plotOf(shown, "Distance", (tank) =>
        tank.by_distance.map((row) => [row.from + 50, row.hit_rate]),
      ),
      plotOf(shown, "Round", (tank) => tank.by_round.map((row) => [row.round, row.hit_rate])),
    ],
    [shown],
  );
  return (
    <>
      {tanks.length > 2 && (
        <div class="actions">
          {seats.map((seat, index) => (
            <select
              key={index}
              aria-label={`Tank ${index + 1} to plot`}
              value={seat}
              onChange={({ currentTarget }) =>
                setSeats(
                  seats.map((old, place) => (place === index ? Number(currentTarget.value) : old)),
                )
              }
            >
              {tanks.map((tank) => (
                <option key={tank.seat} value={tank.seat}>
                  {tank.title}
                </option>
              ))}
            </select>
          ))}
        </div>
      )}
      <div class="grid">
        <div>
          <h3>Hit rate by distance</h3>
          <Chart plot={byDistance} label="Hit rate by distance" />
        </div>
        <div>
          <h3>Hit rate by round</h3>
          <Chart plot={byRound} label="Hit rate by round" />
        </div>
      </div>
      <div class="maps">
        {shown.map((tank, index) => (
          <HeatMap key={tank.seat} tank={tank} match={match} colour={COLOURS[index]} />
        ))}
      </div>
    </>
  );
}

function titled(seats: SeatStats[]): Tank[] {
  const names = seats.map((seat) => shortName(seat, seats));
  return seats.map((seat, index) => {
    const name = names[index] ?? "";
    const hasNamesake = names.indexOf(name) !== names.lastIndexOf(name);
    return { ...seat, title: hasNamesake ? `${name}, seat ${seat.seat}` : name };
  });
}

export function MatchStats({ match }: { match: Match }): JSX.Element {
  const loaded = useAll<SeatStats>(`matches/${match.id}/stats`);
  const tanks = useMemo(() => titled(loaded.value ?? []), [loaded.value]);
  return (
    <Card title="Statistics">
      <Await what={loaded}>
        {() => (
          <div class="stack">
            <Table label="Statistics" rows={tanks} columns={COLUMNS} empty="" />
            <Plots key={match.id} tanks={tanks} match={match} />
          </div>
        )}
      </Await>
    </Card>
  );
}
