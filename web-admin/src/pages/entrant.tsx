// One bot on one ladder: its measures, its pairings, and the results behind them.
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { API, withQuery, type Page } from "../api/client";
import { ofLadder, useAll, useOne } from "../api/load";
import type {
  CommonOpponent,
  CommonOpponents,
  EntryWithStanding,
  HistoryPoint,
  Ladder,
  LadderResult,
  Pairing,
} from "../api/types";
import { navigate, parameter } from "../router";
import { useVisitor } from "../session";
import { Action } from "../ui/Action";
import { Filters } from "../ui/Form";
import { count, decimal, estimateOf, interval, label, rulesOf, signed, time } from "../ui/format";
import { versus } from "../ui/matchNames";
import { Paged } from "../ui/Paged";
import { Await, Badge, BotLink, Card, Empty, Facts, Heading } from "../ui/parts";
import { RankChart } from "../ui/RankChart";
import { Snippet } from "../ui/Snippet";
import { MINOR, numbers, Table, type Column } from "../ui/Table";
import { Progress } from "./progress";

function Rules({ slug }: { slug: string }): JSX.Element {
  const ladder = useOne<Ladder>(`ladders/${slug}`).value;
  return <span class="quiet">{ladder && rulesOf(ladder)}</span>;
}

function pairingColumns(slug: string, bot: number): Column<Pairing>[] {
  const link = (page: string, row: Pairing): string =>
    withQuery(`/ladders/${slug}/${page}`, { bot, rival: row.bot_id });
  return [
    numbers("Rank", "rank", count, MINOR),
    {
      title: "Opponent",
      kind: "main",
      sortBy: label,
      cell: (row) => <BotLink bot={row} href={`/ladders/${slug}/bots/${row.bot_id}`} />,
    },
    numbers("APS", "aps", decimal, {
      cell: (row) => (
        <a
          class={row.aps > 50 ? "figure won" : "figure lost"}
          href={link("replay", row)}
          title="Watch the latest match"
        >
          {decimal(row.aps)}
        </a>
      ),
    }),
    numbers("95%", "aps_ci", decimal, {
      ...MINOR,
      cell: (row) => <span class="quiet">{interval(row.aps_ci)}</span>,
    }),
    numbers("NPP", "npp", decimal, {
      ...MINOR,
      hint: "Between the worst and the best that anyone has against it",
    }),
    numbers("Survival", "survival", decimal, MINOR),
    numbers("KNNPBI", "knnpbi", signed, {
      ...MINOR,
      hint: "How much better it does than its neighbours in the table",
    }),
    numbers("Battles", "battles", count, {
      cell: (row) => (
        <>
          {row.imported_battles > 0 && (
            <span class="quiet" title={`${count(row.imported_battles)} of them are imported`}>
              imported{" "}
            </span>
          )}
          <a href={link("results", row)}>{count(row.battles)}</a>
        </>
      ),
    }),
  ];
}

export function Pairings({
  slug,
  botId,
  title,
}: {
  slug: string;
  botId: number;
  title: string;
}): JSX.Element {
  const path = `ladders/${slug}/pairings?bot=${botId}`;
  const columns = useMemo(() => pairingColumns(slug, botId), [slug, botId]);
  return (
    <Card
      title={title}
      aside={
        <>
          <Rules slug={slug} />
          <a class="button" href={`${API}/${path}&format=csv`}>
            CSV
          </a>
        </>
      }
    >
      <Await what={useAll<Pairing>(path, ofLadder(slug))}>
        {(rows) => (
          <>
            {rows.length > 0 && (
              <p class="quiet">Each APS leads to the latest replay of its pairing.</p>
            )}
            <Table label={title} rows={rows} columns={columns} empty="It has met nobody yet." />
          </>
        )}
      </Await>
    </Card>
  );
}

const COMMON_COLUMNS: Column<CommonOpponent>[] = [
  { title: "Opponent", kind: "main", sortBy: label, cell: (row) => <BotLink bot={row} /> },
  numbers("Own", "aps", decimal),
  numbers("Rival's", "rival_aps", decimal),
  numbers("Difference", "difference", signed),
];

function Rivalry({ slug, botId }: { slug: string; botId: string }): JSX.Element {
  const rival = parameter("rival");
  const common = useOne<CommonOpponents>(
    rival === "" ? null : withQuery(`ladders/${slug}/compare`, { bot: botId, rival }),
  );
  return (
    <Card title="Compare on common opponents">
      <Filters
        fields={[{ name: "rival", label: "With", placeholder: "Another bot" }]}
        action="Compare"
      />
      {rival !== "" && (
        <Await what={common}>
          {({ difference, low, high, verdict, opponents }) => (
            <>
              <p>
                <strong>{signed(difference)} points</strong>{" "}
                {verdict !== null && (
                  <>
                    (95%: {signed(low)} to {signed(high)}) <Badge state={verdict} />
                  </>
                )}
              </p>
              <Table
                label="Common opponents"
                rows={opponents}
                columns={COMMON_COLUMNS}
                empty="They have no opponent in common."
              />
            </>
          )}
        </Await>
      )}
    </Card>
  );
}

function History({ slug, name }: { slug: string; name: string }): JSX.Element {
  return (
    <Card title="Rank history">
      <Await what={useAll<HistoryPoint>(withQuery(`ladders/${slug}/history`, { bot: name }))}>
        {(points) =>
          points.length === 0 ? (
            <Empty>It has had no rank yet.</Empty>
          ) : (
            <RankChart points={points} />
          )
        }
      </Await>
    </Card>
  );
}

/** It goes by the name, so that it follows the bot from version to version. */
function RankBadge({ slug, name }: { slug: string; name: string }): JSX.Element {
  const image = withQuery(`${API}/ladders/${slug}/badge.svg`, { bot: name });
  return (
    <Card title="Badge" aside={<img src={image} alt="Its rank" height={20} />}>
      <Snippet label="For a README">
        {`[![Rank on ${slug}](${location.origin}${image})](${location.origin}/ladders/${slug})`}
      </Snippet>
    </Card>
  );
}

export function EntrantPage({ slug, id }: { slug: string; id: string }): JSX.Element {
  const { account, isAdmin, mayTouch } = useVisitor();
  const path = `ladders/${slug}/entries/${id}`;
  return (
    <Await what={useOne<EntryWithStanding>(path, ofLadder(slug))}>
      {({ standing, ...entry }) => (
        <>
          <Heading
            title={label(entry)}
            state={entry.state === "active" && entry.on_trial ? "on_trial" : entry.state}
            about={
              <>
                On <a href={`/ladders/${slug}`}>{slug}</a>, by {entry.owner} · <Rules slug={slug} />
              </>
            }
          >
            <a class="button" href={`/bots/${id}`}>
              About the bot
            </a>
            {mayTouch(entry.owner) && entry.state === "active" && (
              <Action method="DELETE" path={path} confirm="Retire it from this ladder?">
                Retire
              </Action>
            )}
            {isAdmin && (
              <a class="button" href={withQuery(`/ladders/${slug}/bans`, { name: entry.name })}>
                Ban
              </a>
            )}
            {account !== null && !mayTouch(entry.owner) && (
              <a class="button" href={withQuery("/account/claims", { name: entry.name })}>
                This is my bot
              </a>
            )}
          </Heading>
          <div class="card figures">
            <Facts
              of={{
                Rank: standing.rank ?? "–",
                Estimate: (
                  <>
                    {estimateOf(standing)}{" "}
                    <small class="quiet">{interval(standing.estimate_ci)}</small>
                  </>
                ),
                APS: decimal(standing.aps),
                PWIN: decimal(standing.pwin),
                ANPP: decimal(standing.anpp),
                Vote: decimal(standing.vote),
                Survival: decimal(standing.survival),
                Pairings: count(standing.pairings),
                Battles: count(standing.battles),
              }}
            />
          </div>
          <Progress slug={slug} botId={entry.bot_id} />
          <History slug={slug} name={entry.name} />
          <Rivalry slug={slug} botId={id} />
          <Pairings slug={slug} botId={entry.bot_id} title="Pairings" />
          <RankBadge slug={slug} name={entry.name} />
        </>
      )}
    </Await>
  );
}

const RESULT_COLUMNS: Column<LadderResult>[] = [
  {
    title: "Battle",
    kind: "main",
    cell: (row) => <>{versus([row, { name: row.rival_name, version: row.rival_version }])}</>,
  },
  {
    title: "Score",
    ...MINOR,
    cell: ({ score, rival_score }) =>
      score === null ? "–" : `${count(score)} : ${count(rival_score ?? 0)}`,
  },
  numbers("Share", "share", decimal),
  {
    title: "Source",
    cell: (row) => (
      <>
        {row.match_id === null ? (
          row.imported ? (
            `Imported, ${count(row.battles, "battle")}`
          ) : (
            `Uploaded by ${row.uploader ?? ""}`
          )
        ) : (
          <a href={`/matches/${row.match_id}`}>Replay</a>
        )}{" "}
        {row.void && <Badge state="void" />}
      </>
    ),
  },
  { title: "Client", kind: "minor", cell: (row) => row.client },
  {
    title: "Recorded",
    kind: "minor",
    cell: (row) => <span class="quiet">{time(row.recorded_at)}</span>,
  },
];

function resultsPath(slug: string): string {
  return withQuery(`ladders/${slug}/results`, { bot: parameter("bot"), rival: parameter("rival") });
}

export function ResultsPage({ slug }: { slug: string }): JSX.Element {
  return (
    <>
      <Heading
        title="Results"
        about={
          <>
            On <a href={`/ladders/${slug}`}>{slug}</a> · <Rules slug={slug} /> · Uploaded and
            imported results have no replay.
          </>
        }
      />
      <div class="card">
        <Paged<LadderResult> path={resultsPath(slug)}>
          {(rows) => (
            <Table
              label="Results"
              rows={rows}
              columns={RESULT_COLUMNS}
              empty="There are no results."
            />
          )}
        </Paged>
      </div>
    </>
  );
}

/** Goes on to a pairing's latest match; or if volunteers fought them all, to its results. */
export function LatestReplayPage({ slug }: { slug: string }): JSX.Element {
  const results = useOne<Page<LadderResult>>(resultsPath(slug));
  useEffect(() => {
    const matchId = results.value?.items.find(
      (row) => row.match_id !== null && !row.void,
    )?.match_id;
    if (results.value)
      navigate(matchId ? `/matches/${matchId}` : `/${resultsPath(slug)}`, "replace");
  }, [results.value, slug]);
  return <Await what={results}>{() => null}</Await>;
}
