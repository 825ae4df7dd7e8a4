// "Is my new version better?": a bot's estimate as it settles, beside the last version's.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { withQuery } from "../api/client";
import { ofLadder, useOne } from "../api/load";
import type { CommonOpponent, PreviousVersion, Progress as Found } from "../api/types";
import { AXIS, BLUE, Chart, LINE, ORANGE, type Plot } from "../ui/Chart";
import { count, decimal, interval, label, signed } from "../ui/format";
import { Await, BotLink, Card } from "../ui/parts";
import { numbers, Table, type Column } from "../ui/Table";

function plotOf({ settling, previous }: Found): Plot {
  const value = (_: unknown, figure: number | null): string => decimal(figure);
  const edge = { width: 0, points: { show: false }, stroke: `${BLUE}55`, value };
  const old = previous?.estimate ?? null;
  const oldLine = { label: "Last version", stroke: ORANGE, dash: [6, 6], points: { show: false } };
  return {
    data: [
      settling.map((point) => point.pairings),
      settling.map((point) => point.estimate),
      settling.map((point) => Math.min(100, point.estimate + point.estimate_ci)),
      settling.map((point) => Math.max(0, point.estimate - point.estimate_ci)),
      ...(old === null ? [] : [settling.map(() => old)]),
    ],
    options: {
      scales: {
        x: { time: false, distr: 3, range: (_, __, most) => [0.9, Math.max(2, most) * 1.1] },
      },
      series: [
        { label: "Pairings" },
        { ...LINE, label: "Estimate", stroke: BLUE, value },
        { ...edge, label: "At most" },
        { ...edge, label: "At least" },
        ...(old === null ? [] : [{ ...oldLine, width: 2, value }]),
      ],
      bands: [{ series: [2, 3], fill: `${BLUE}30` }],
      axes: [AXIS, { ...AXIS, size: 44 }],
    },
  };
}

function Settling({ found }: { found: Found }): JSX.Element {
  const plot = useMemo(() => plotOf(found), [found]);
  const latest = found.settling.at(-1);
  return (
    <Card title="The estimate, pairing by pairing">
      <Chart
        plot={plot}
        label={`After ${count(latest?.pairings ?? 0, "pairing")} it is ${decimal(latest?.estimate ?? null)}`}
      />
    </Card>
  );
}

const VERDICTS = { better: "Better than", worse: "Worse than", tie: "No clear change from" };

function moverColumns(slug: string, botId: number, oldId: number): Column<CommonOpponent>[] {
  const replay = (bot: number, row: CommonOpponent, share: number): JSX.Element => (
    <a
      href={withQuery(`/ladders/${slug}/replay`, { bot, rival: row.bot_id })}
      title="Watch the latest match"
    >
      {decimal(share)}
    </a>
  );
  return [
    {
      title: "Opponent",
      kind: "main",
      cell: (row) => <BotLink bot={row} href={`/ladders/${slug}/bots/${row.bot_id}`} />,
    },
    numbers("New", "aps", decimal, { cell: (row) => replay(botId, row, row.aps) }),
    numbers("Old", "rival_aps", decimal, { cell: (row) => replay(oldId, row, row.rival_aps) }),
    numbers("Change", "difference", signed),
  ];
}

interface Props {
  slug: string;
  botId: number;
}

function Change(props: Props & { found: Found; previous: PreviousVersion }): JSX.Element {
  const { slug, botId, found, previous } = props;
  return (
    <Card
      title={`${found.verdict === null ? "Against" : VERDICTS[found.verdict]} ${label(previous)}`}
    >
      {found.change !== null && (
        <p>
          <strong>{signed(found.change)} points</strong> {interval(found.change_ci)}.{" "}
          <a href={`/ladders/${slug}/bots/${previous.bot_id}`}>That version</a> has an estimate of{" "}
          {decimal(previous.estimate)} against today's opponents. Each share below leads to a
          replay.
        </p>
      )}
      <Table
        label="Opponents that moved most"
        rows={found.movers}
        columns={moverColumns(slug, botId, previous.bot_id)}
        empty="They have met no opponent in common yet."
      />
    </Card>
  );
}

export function Progress({ slug, botId }: Props): JSX.Element {
  return (
    <Await what={useOne<Found>(`ladders/${slug}/progress?bot=${botId}`, ofLadder(slug))}>
      {(found) => (
        <>
          {found.previous && (
            <Change slug={slug} botId={botId} found={found} previous={found.previous} />
          )}
          {found.settling.length > 0 && <Settling found={found} />}
        </>
      )}
    </Await>
  );
}
