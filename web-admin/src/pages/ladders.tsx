import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { API, withQuery, type Page } from "../api/client";
import { ofLadder, useAll, useOne } from "../api/load";
import type { Ladder, Standing } from "../api/types";
import { parameter } from "../router";
import { useVisitor } from "../session";
import { EnterForm } from "../ui/EnterForm";
import { count, decimal, estimateOf, interval, label, terms } from "../ui/format";
import { Await, Badge, BotLink, Card, Empty, Heading } from "../ui/parts";
import { iframeOf, Snippet } from "../ui/Snippet";
import { MINOR, numbers, Table, type Column } from "../ui/Table";
import { LadderSettings } from "./admin/ladders";

function standingColumns(slug: string): Column<Standing>[] {
  const href = (row: Standing): string => `/ladders/${slug}/bots/${row.bot_id}`;
  return [
    numbers("Rank", "rank", count),
    {
      title: "Bot",
      kind: "main",
      sortBy: label,
      cell: (row) => <BotLink bot={row} href={href(row)} />,
    },
    numbers("Estimate", "estimate", decimal, {
      hint: "What its APS will be once it has met everyone; a ~ marks one that is provisional",
      cell: (row) => (
        <a class="figure" href={href(row)} tabIndex={-1}>
          {estimateOf(row)}
        </a>
      ),
    }),
    numbers("95%", "estimate_ci", decimal, {
      hint: "The interval of the estimate",
      cell: (row) => <span class="quiet">{interval(row.estimate_ci)}</span>,
    }),
    numbers("APS", "aps", decimal, {
      ...MINOR,
      hint: "Average percentage score against the opponents that it has met",
    }),
    numbers("PWIN", "pwin", decimal, { ...MINOR, hint: "The percentage of pairings won" }),
    numbers("ANPP", "anpp", decimal, {
      ...MINOR,
      hint: "Scores set between the worst and the best against each opponent",
    }),
    numbers("Vote", "vote", decimal, {
      ...MINOR,
      hint: "The percentage of opponents against which nobody does better",
    }),
    numbers("Survival", "survival", decimal, { ...MINOR, hint: "The percentage of rounds won" }),
    numbers("Pairings", "pairings", count, MINOR),
    numbers("Battles", "battles", count, MINOR),
  ];
}

export function LadderCard({ ladder }: { ladder: Ladder }): JSX.Element {
  const top = useOne<Page<Standing>>(
    `ladders/${ladder.slug}/standings?limit=5`,
    ofLadder(ladder.slug),
  );
  return (
    <section class="card">
      <div class="card-head">
        <h2>
          <a href={`/ladders/${ladder.slug}`}>{ladder.title}</a>
        </h2>
        <Badge state={ladder.state} />
      </div>
      <p class="quiet">
        {count(ladder.bots, "bot")} · {terms(ladder)}
      </p>
      <Await what={top}>
        {({ items }) => (
          <Table
            label={`The top of ${ladder.slug}`}
            rows={items}
            empty="No bot has entered yet."
            columns={standingColumns(ladder.slug)
              .slice(0, 3)
              .map((column) => ({ ...column, sortBy: undefined }))}
          />
        )}
      </Await>
    </section>
  );
}

export function WithLadders(props: { children: (ladders: Ladder[]) => JSX.Element }): JSX.Element {
  const { isAdmin } = useVisitor();
  return (
    <Await what={useAll<Ladder>("ladders", { on: (news) => news.type === "ladder" })}>
      {(ladders) =>
        ladders.length === 0 ? (
          <Empty>
            There are no ladders yet. {isAdmin && <a href="/admin/ladders">Make one.</a>}
          </Empty>
        ) : (
          props.children(ladders)
        )
      }
    </Await>
  );
}

export function LadderCards({ ladders }: { ladders: Ladder[] }): JSX.Element {
  return (
    <div class="grid">
      {ladders.map((ladder) => (
        <LadderCard key={ladder.slug} ladder={ladder} />
      ))}
    </div>
  );
}

/** For another site's frame. */
export function EmbeddedStandings({ slug }: { slug: string }): JSX.Element {
  const path = withQuery(`ladders/${slug}/standings`, { limit: parameter("limit") || 10 });
  const ladder = useOne<Ladder>(`ladders/${slug}`).value;
  const columns: Column<Standing>[] = [
    numbers("Rank", "rank", count),
    { title: "Bot", kind: "main", cell: label },
    numbers("Estimate", "estimate", decimal, { cell: estimateOf }),
    numbers("Survival", "survival", decimal),
    numbers("Battles", "battles", count),
  ];
  return (
    <main class="embed">
      <h1>
        <a href={`/ladders/${slug}`} target="_blank" rel="noopener">
          {ladder?.title ?? slug}
        </a>
      </h1>
      <Await what={useOne<Page<Standing>>(path, ofLadder(slug))}>
        {({ items }) => (
          <Table label="Standings" rows={items} columns={columns} empty="No bot has entered yet." />
        )}
      </Await>
    </main>
  );
}

export function LaddersPage(): JSX.Element {
  return (
    <>
      <Heading title="Ladders" />
      <WithLadders>{(ladders) => <LadderCards ladders={ladders} />}</WithLadders>
    </>
  );
}

function Standings({ slug }: { slug: string }): JSX.Element {
  const standings = useAll<Standing>(`ladders/${slug}/standings`, ofLadder(slug));
  const [search, setSearch] = useState("");
  const columns = useMemo(() => standingColumns(slug), [slug]);
  const aside = (
    <>
      <input
        type="search"
        aria-label="Find a bot"
        placeholder="Find a bot"
        onInput={(event) => setSearch(event.currentTarget.value.toLowerCase())}
      />
      <a class="button" href={`${API}/ladders/${slug}/standings?format=csv`}>
        CSV
      </a>
    </>
  );
  return (
    <Card title="Standings" aside={aside}>
      <Await what={standings}>
        {(rows) => (
          <>
            {rows.some((row) => row.provisional && row.estimate !== null) && (
              <p class="quiet">
                A ~ marks a provisional estimate, whose bot has opponents yet to meet.
              </p>
            )}
            <Table
              label="Standings"
              columns={columns}
              rows={rows.filter((row) => label(row).toLowerCase().includes(search))}
              empty={search === "" ? "No bot has entered yet." : "No bot has such a name."}
            />
          </>
        )}
      </Await>
    </Card>
  );
}

export function LadderPage({ slug }: { slug: string }): JSX.Element {
  const { account, isAdmin } = useVisitor();
  return (
    <Await what={useOne<Ladder>(`ladders/${slug}`, ofLadder(slug))}>
      {(ladder) => (
        <>
          <Heading
            title={ladder.title}
            state={ladder.state}
            about={`${count(ladder.bots, "bot")} · ${terms(ladder)}${ladder.code_size_limit === null ? "" : ` · under ${ladder.code_size_limit} bytes`}${ladder.memory ? " · robots keep what they save" : ""}`}
          >
            <a class="button" href={`/matches?ladder=${slug}`}>
              Matches
            </a>
            <a class="button" href={`${API}/ladders/${slug}/feed.atom`}>
              Feed
            </a>
            {account && (ladder.open || isAdmin) && (
              <a class="button" href="#enter">
                Enter a bot
              </a>
            )}
          </Heading>
          {ladder.description !== "" && <p class="prose">{ladder.description}</p>}
          <Standings slug={slug} />
          {account && (ladder.open || isAdmin) && (
            <EnterForm path={`ladders/${slug}/entries`} sharesFiles={ladder.shares_files}>
              A new version retires your old one.{" "}
              {ladder.shares_files &&
                "Volunteers fight this ladder's battles too, so entering gives them the jar."}
            </EnterForm>
          )}
          <Card title="For your own site">
            <Snippet label="The top ten, for a page">
              {iframeOf(`/embed/ladders/${slug}`, 500, slug)}
            </Snippet>
            <Snippet label="The top ten, for a README">
              {`[![${slug}](${location.origin}${API}/ladders/${slug}/standings.svg)](${location.origin}/ladders/${slug})`}
            </Snippet>
          </Card>
          {isAdmin && <LadderSettings ladder={ladder} />}
        </>
      )}
    </Await>
  );
}
