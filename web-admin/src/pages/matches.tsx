import type { JSX } from "preact";
import { withQuery } from "../api/client";
import { useOne, type Loaded } from "../api/load";
import type { Match, Result } from "../api/types";
import { parameter } from "../router";
import { useVisitor } from "../session";
import { Action } from "../ui/Action";
import type { Field } from "../ui/fields";
import { Filters } from "../ui/Form";
import { count, label, rulesOf, terms, time } from "../ui/format";
import { rephrased } from "../ui/messages";
import { Paged } from "../ui/Paged";
import { Await, Badge, BotLink, Card, Empty, Heading, Problem } from "../ui/parts";
import { RULES_COLUMN } from "../ui/rules";
import { MINOR, numbers, Table, type Column } from "../ui/Table";
import { Viewer } from "../viewer/Viewer";

function classOf(name: string): string {
  return name.includes("/") ? name : name.slice(name.lastIndexOf(".") + 1);
}

/** Different authors may each have a private bot of one name. Those go by `owner/name`. */
function toldApart(match: Match): Match {
  const { entrants } = match;
  const renamed = <Row extends { name: string }>(row: Row, index: number): Row => {
    const owner = entrants[index]?.owner;
    const hasNamesake = entrants.some((other) => other.name === row.name && other.owner !== owner);
    return hasNamesake ? { ...row, name: `${owner ?? ""}/${row.name}` } : row;
  };
  return {
    ...match,
    entrants: entrants.map(renamed),
    results: match.results?.map(renamed) ?? null,
  };
}

function titleOf({ entrants }: Match): string {
  return entrants.length > 3 ? `Melee of ${entrants.length}` : entrants.map(label).join(" v ");
}

/** A phone has no room for packages and versions. */
export function versus(bots: { name: string; version: string }[]): JSX.Element[] {
  return bots.map(({ name, version }, index) => (
    <span key={index}>
      {index > 0 && " v "}
      <span class="minor">{name.slice(0, -classOf(name).length)}</span>
      {classOf(name)}
      <span class="minor">{version !== "" && ` ${version}`}</span>
    </span>
  ));
}

function shortTitleOf(match: Match): JSX.Element[] | string {
  return match.entrants.length > 3 ? titleOf(match) : versus(match.entrants);
}

function outcomeOf(match: Match): JSX.Element | string {
  const winners = match.results?.filter((result) => result.rank === 1) ?? [];
  const total = match.results?.reduce((sum, result) => sum + result.score, 0) ?? 0;
  const [winner] = winners;
  if (winner === undefined || match.void)
    return <Badge state={match.void ? "void" : match.state} />;
  if (winners.length > 1) return "Draw";
  return (
    <>
      {classOf(winner.name)}{" "}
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

const MATCH_COLUMNS: Column<Match>[] = [
  { title: "No.", kind: "number minor", cell: (match) => match.id },
  {
    title: "Match",
    kind: "main",
    cell: (match) => <a href={`/matches/${match.id}`}>{shortTitleOf(match)}</a>,
  },
  { title: "Outcome", cell: outcomeOf },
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
  empty?: string;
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
  { name: "owner", label: "Queued by" },
  {
    name: "state",
    label: "State",
    choices: ["", "queued", "running", "finished", "failed", "cancelled"],
  },
  { name: "rules", label: "Rules", choices: ["", "classic", "tank-royale"] },
];

export function MatchesPage(): JSX.Element {
  return (
    <>
      <Heading title="Matches" />
      <div class="card">
        <Filters fields={FILTERS} />
        <MatchList
          filter={Object.fromEntries(FILTERS.map(({ name }) => [name, parameter(name)]))}
        />
      </div>
    </>
  );
}

const RESULT_COLUMNS: Column<Result>[] = [
  numbers("Rank", "rank", count),
  {
    title: "Bot",
    kind: "main",
    cell: (row) => (
      <>
        <BotLink bot={row} /> {row.outcome !== "ok" && <Badge state={row.outcome} />}
      </>
    ),
  },
  numbers("Score", "score", count),
  { title: "Survival", ...MINOR, cell: (row) => count(row.survival + row.last_survivor_bonus) },
  { title: "Bullets", ...MINOR, cell: (row) => count(row.bullet_damage + row.bullet_bonus) },
  { title: "Ramming", ...MINOR, cell: (row) => count(row.ram_damage + row.ram_bonus) },
  numbers("Wins", "firsts", count),
  numbers("Skipped turns", "skipped_turns", count, MINOR),
];

function useMatch(id: string): Loaded<Match> {
  return useOne<Match>(`matches/${id}`, {
    poll: (match) => match.state === "running" || match.state === "queued",
  });
}

function Replay({ match, isEmbedded }: { match: Match; isEmbedded?: boolean }): JSX.Element {
  if (match.pruned) return <Empty>This replay has been pruned. Its results are kept.</Empty>;
  if (match.rounds_played > 0)
    return <Viewer key={match.attempt} match={match} isEmbedded={isEmbedded} />;
  const waiting: Record<string, string> = {
    queued: "Waiting for a worker…",
    running: "The first round is being fought…",
  };
  return <Empty>{waiting[match.state] ?? "No round was played."}</Empty>;
}

export function MatchPage({ id }: { id: string }): JSX.Element {
  const { mayTouch, isAdmin } = useVisitor();
  return (
    <Await what={useMatch(id)}>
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
            {mayTouch(match.owner) && ["queued", "running"].includes(match.state) && (
              <Action
                method="POST"
                path={`matches/${id}/cancel`}
                confirm="Cancel this match for good?"
              >
                Cancel
              </Action>
            )}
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
          <Replay match={match} />
          {match.results && (
            <Card title="Results" aside={<span class="quiet">{rulesOf(match)}</span>}>
              <Table
                label="Results"
                rows={[...(toldApart(match).results ?? [])].sort((a, b) => a.rank - b.rank)}
                columns={RESULT_COLUMNS}
                empty=""
              />
            </Card>
          )}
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
