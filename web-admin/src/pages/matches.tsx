import type { ComponentChildren, JSX } from "preact";
import { withQuery, type Page } from "../api/client";
import { useOne, type Loaded } from "../api/load";
import type { Bot, Match } from "../api/types";
import { parameter } from "../router";
import { useVisitor } from "../session";
import { Action } from "../ui/Action";
import type { Field } from "../ui/fields";
import { Filters } from "../ui/Form";
import { label, rulesOf, terms, time } from "../ui/format";
import { shortName, shortTitleOf, titleOf, toldApart } from "../ui/matchNames";
import { rephrased } from "../ui/messages";
import { Paged } from "../ui/Paged";
import { Await, Badge, Empty, Heading, Problem } from "../ui/parts";
import { Results, ScoresSoFar } from "../ui/Results";
import { RULES_COLUMN } from "../ui/rules";
import { MatchStats } from "../ui/Stats";
import { Table, type Column } from "../ui/Table";
import { Viewer } from "../viewer/Viewer";
import { RerunButton, RerunFinding, RerunWithVersion, useMayRerun } from "./reruns";

function outcomeOf(match: Match): JSX.Element | string {
  const winners = match.results?.filter((result) => result.rank === 1) ?? [];
  const total = match.results?.reduce((sum, result) => sum + result.score, 0) ?? 0;
  const [winner] = winners;
  if (winner === undefined || match.void)
    return <Badge state={match.void ? "void" : match.state} />;
  if (winners.length > 1) return "Draw";
  return (
    <>
      {shortName(winner, match.entrants)}{" "}
      <span class="quiet">{Math.round((100 * winner.score) / Math.max(1, total))}%</span>
    </>
  );
}

function Source({ match }: { match: Match }): JSX.Element {
  if (match.ladder !== null) return <a href={`/ladders/${match.ladder}`}>{match.ladder}</a>;
  if (match.tournament !== null)
    return <a href={`/tournaments/${match.tournament}`}>{match.tournament}</a>;
  return <>{match.owner ?? match.purpose}</>;
}

function CancelButton({ match }: { match: Match }): JSX.Element | null {
  if (!useVisitor().mayTouch(match.owner) || match.ended_at !== null) return null;
  return (
    <Action method="POST" path={`matches/${match.id}/cancel`} confirm="Cancel this match for good?">
      Cancel
    </Action>
  );
}

const MATCH_COLUMNS: Column<Match>[] = [
  { title: "No.", kind: "number minor", cell: (match) => match.id },
  {
    title: "Match",
    kind: "main",
    cell: (match) => <a href={`/matches/${match.id}`}>{shortTitleOf(match)}</a>,
  },
  {
    title: "Outcome",
    cell: (match) => (
      <>
        {outcomeOf(match)} <CancelButton match={match} />
      </>
    ),
  },
  RULES_COLUMN,
  { title: "For", kind: "minor", cell: (match) => <Source match={match} /> },
  {
    title: "Queued",
    kind: "minor",
    cell: (match) => <span class="quiet">{time(match.created_at)}</span>,
  },
];

export function MatchList({
  filter = {},
  limit,
  empty = "No matches here yet.",
}: {
  filter?: Record<string, string | number>;
  limit?: number;
  empty?: ComponentChildren;
}): JSX.Element {
  return (
    <Paged<Match>
      path={withQuery("matches", filter)}
      limit={limit}
      freshness={{ on: (news) => news.type === "match" }}
    >
      {(matches) => (
        <Table
          label="Matches"
          rows={matches.map(toldApart)}
          columns={MATCH_COLUMNS}
          empty={empty}
        />
      )}
    </Paged>
  );
}

const FILTERS: Field[] = [
  { name: "bot", label: "Bot", placeholder: "sample.Walls" },
  { name: "ladder", label: "Ladder" },
  { name: "tournament", label: "Tournament" },
  { name: "owner", label: "Queued by" },
  {
    name: "state",
    label: "State",
    choices: ["", "queued", "running", "finished", "failed", "cancelled"],
  },
  { name: "rules", label: "Rules", choices: ["", "classic", "tank-royale"] },
];

/** Lists name a bot by its class alone, while the filter wants its whole name. */
function NoMatchOf({ bot }: { bot: string }): JSX.Element {
  return (
    <Await what={useOne<Page<Bot>>(withQuery("bots", { search: bot, limit: 50 }))}>
      {({ items }) => {
        const names = [
          ...new Set(items.map((each) => (bot.includes(" ") ? label(each) : each.name))),
        ];
        if (names.includes(bot)) return `No match of ${bot} fits these filters.`;
        if (names.length === 0) return `There is no such bot as “${bot}”.`;
        const filters = Object.fromEntries(new URLSearchParams(location.search));
        const links = names.slice(0, 8).map((name, index) => (
          <span key={name}>
            {index > 0 && ", "}
            <a href={withQuery("/matches", { ...filters, bot: name })}>{name}</a>
          </span>
        ));
        return <>Did you mean {links}?</>;
      }}
    </Await>
  );
}

export function MatchesPage(): JSX.Element {
  const bot = parameter("bot");
  return (
    <>
      <Heading title="Matches" />
      <div class="card">
        <Filters fields={FILTERS} />
        <MatchList
          filter={Object.fromEntries(FILTERS.map(({ name }) => [name, parameter(name)]))}
          empty={/^\d*$/.test(bot) ? "No match fits these filters." : <NoMatchOf bot={bot} />}
        />
      </div>
    </>
  );
}

function useMatch(id: string): Loaded<Match> {
  return useOne<Match>(`matches/${id}`, {
    poll: (match) => match.state === "running" || match.state === "queued",
  });
}

function Replay({ match, isEmbedded }: { match: Match; isEmbedded?: boolean }): JSX.Element {
  if (match.pruned) return <Empty>This replay has been pruned. Its results are kept.</Empty>;
  if (match.rounds_played > 0)
    return <Viewer key={`${match.id}-${match.attempt}`} match={match} isEmbedded={isEmbedded} />;
  const waiting: Record<string, string> = {
    queued: "Waiting for a worker…",
    running: "The first round is being fought…",
  };
  return <Empty>{waiting[match.state] ?? "No round was played."}</Empty>;
}

export function MatchPage({ id }: { id: string }): JSX.Element {
  const { isAdmin } = useVisitor();
  const loaded = useMatch(id);
  const mayRerun = useMayRerun(loaded.value);
  return (
    <Await what={loaded}>
      {(match) => (
        <>
          <Heading
            title={titleOf(toldApart(match))}
            state={match.void ? "void" : match.state}
            about={
              <>
                Match {match.id} · {terms(match)} · <Source match={match} />{" "}
                {match.private && <Badge state="private" />}
              </>
            }
          >
            {mayRerun && <RerunButton match={match} />}
            <CancelButton match={match} />
            {isAdmin && !match.pruned && (
              <Action
                method={match.pinned ? "DELETE" : "PUT"}
                path={`matches/${id}/pin`}
                confirm={
                  match.pinned ? "Unpin it? Its replay may then be pruned for good." : undefined
                }
              >
                {match.pinned ? "Unpin" : "Pin"}
              </Action>
            )}
            {isAdmin && match.ladder !== null && match.results && !match.void && (
              <Action
                method="POST"
                path="voidings"
                body={{ match: match.id }}
                confirm="Take this match out of the standings?"
              >
                Void
              </Action>
            )}
          </Heading>
          {match.error !== null && (
            <Problem>{`The match failed: ${rephrased(match.error)}`}</Problem>
          )}
          <RerunFinding match={match} />
          <Replay match={match} />
          {match.results && <Results match={match} />}
          {!match.results &&
            match.ended_at !== null &&
            match.rounds_played > 0 &&
            !match.pruned && <ScoresSoFar match={match} />}
          {match.ended_at !== null && match.rounds_played > 0 && <MatchStats match={match} />}
          {mayRerun && <RerunWithVersion match={match} />}
        </>
      )}
    </Await>
  );
}

export function EmbedPage({ id }: { id: string }): JSX.Element {
  return (
    <main class="embed">
      <Await what={useMatch(id)}>
        {(match) => (
          <>
            <h1>
              <a href={`/matches/${id}`} target="_blank" rel="noopener">
                {titleOf(match)}
              </a>{" "}
              <span class="quiet">· {rulesOf(match)}</span>
            </h1>
            <Replay match={match} isEmbedded />
          </>
        )}
      </Await>
    </main>
  );
}
