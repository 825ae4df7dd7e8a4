import type { JSX } from "preact";
import { useAll } from "../../api/load";
import type { Tournament } from "../../api/types";
import { navigate } from "../../router";
import { useVisitor } from "../../session";
import { Action } from "../../ui/Action";
import { count, terms, time } from "../../ui/format";
import { Await, Badge, BotLink, Heading } from "../../ui/parts";
import { RULES_COLUMN } from "../../ui/rules";
import { MINOR, Table, type Column } from "../../ui/Table";
import { EntrantName, formatOf, useRuns, useStandings, useTournament, type Props } from "./common";
import { Entries, HandIn, OwnEntries, Practice } from "./Entries";
import { Play } from "./Play";
import { NewTournament } from "./Settings";

const COLUMNS: Column<Tournament>[] = [
  {
    title: "Tournament",
    kind: "main",
    cell: (row) => (
      <>
        <a href={`/tournaments/${row.slug}`}>{row.title}</a>{" "}
        {row.rehearsal && <Badge state="rehearsal" />}
      </>
    ),
  },
  { title: "Format", kind: "minor", cell: formatOf },
  { title: "Bots", ...MINOR, cell: (row) => row.bots },
  RULES_COLUMN,
  {
    title: "Winner",
    // The organiser may have this list on the wall, so it keeps an unrevealed winner from them too.
    cell: (row) =>
      row.winner && !row.sealed && row.revealed_bouts === null ? (
        <BotLink bot={row.winner} />
      ) : (
        <Badge state={row.state} />
      ),
  },
];

export function TournamentList(): JSX.Element {
  return (
    <Await what={useAll<Tournament>("tournaments", { on: (news) => news.type === "tournament" })}>
      {(rows) => (
        <Table
          label="Tournaments"
          rows={rows}
          columns={COLUMNS}
          empty="There are no tournaments yet."
        />
      )}
    </Await>
  );
}

export function TournamentsPage(): JSX.Element {
  return (
    <>
      <Heading title="Tournaments" />
      <div class="card">
        <TournamentList />
      </div>
      {useVisitor().mayOrganise && <NewTournament />}
    </>
  );
}

function Champion({ tournament }: Props): JSX.Element | null {
  const winner = useStandings(tournament).value?.[0];
  if (winner === undefined) return null;
  return (
    <p class="champion">
      Won by <EntrantName entrant={winner} tournament={tournament} />
    </p>
  );
}

function RevealControls({ tournament }: Props): JSX.Element {
  const path = `tournaments/${tournament.slug}/reveal`;
  return (
    <div class="card stack">
      <p>
        <strong>Only you can see what follows.</strong> The audience has seen{" "}
        {tournament.revealed_bouts ? `as far as bout ${tournament.revealed_bouts}` : "no result"},
        and the projector goes on from there.
      </p>
      <div class="actions">
        <Action method="POST" path={path}>
          Reveal the next bout
        </Action>
        <Action method="POST" path={path} body={{ round: true }}>
          Reveal the round
        </Action>
        <Action
          method="POST"
          path={path}
          body={{ all: true }}
          confirm="Show everything to the audience, for good?"
        >
          Reveal all
        </Action>
      </div>
    </div>
  );
}

function OrganiserActions({ tournament }: Props): JSX.Element {
  const path = `tournaments/${tournament.slug}`;
  const isEntering = tournament.state === "entering";
  return (
    <>
      <a class="button" href={`/${path}/organise`}>
        Organise
      </a>
      {isEntering && (
        <Action
          method="POST"
          path={`${path}/rehearsals`}
          then={(made: Tournament) => navigate(`/tournaments/${made.slug}`)}
        >
          Rehearse
        </Action>
      )}
      {isEntering && (
        <Action
          method="POST"
          path={`${path}/start`}
          confirm="Start it now? Nobody can enter or withdraw afterwards."
        >
          Start now
        </Action>
      )}
      {!isEntering && tournament.state !== "cancelled" && (
        <a class="button" href={`/${path}/projector`}>
          Projector
        </a>
      )}
      {(isEntering || tournament.state === "running") && (
        <Action method="POST" path={`${path}/cancel`} confirm="Cancel this tournament for good?">
          Cancel
        </Action>
      )}
    </>
  );
}

function aboutOf(tournament: Tournament): string {
  const { deadline, state } = tournament;
  return [
    tournament.rehearsal && "A rehearsal, which only you can see",
    formatOf(tournament),
    count(tournament.bots, "bot"),
    terms(tournament),
    state === "entering" && deadline !== null && `Deadline: ${time(deadline)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function TournamentView({ tournament }: Props): JSX.Element {
  const { account } = useVisitor();
  const runs = useRuns(tournament);
  const { state, sealed } = tournament;
  const isEntering = state === "entering";
  const isHidden = tournament.revealed_bouts !== null && !isEntering && state !== "cancelled";
  const mayEnter = tournament.may_hand_in_late || (isEntering && (tournament.open || runs));
  const isEntrant = account !== null && !runs;
  return (
    <>
      <Heading title={tournament.title} state={state} about={aboutOf(tournament)}>
        {runs && <OrganiserActions tournament={tournament} />}
      </Heading>
      {tournament.description !== "" && <p class="prose">{tournament.description}</p>}
      {isEntrant && !account.has_password && (
        <p class="card">
          <a href="/account">Set a password</a>, so that you can sign in again without a link.
        </p>
      )}
      {tournament.cancel_reason !== null && <p class="card">{tournament.cancel_reason}</p>}
      {isHidden && runs && <RevealControls tournament={tournament} />}
      {isHidden && !runs && <p class="card">Results appear here as the organiser reveals them.</p>}
      {tournament.winner && <Champion tournament={tournament} />}
      {isEntrant && sealed && mayEnter && <OwnEntries tournament={tournament} />}
      {account && mayEnter && sealed && !runs && <HandIn tournament={tournament} />}
      {isEntering ? <Entries tournament={tournament} /> : <Play tournament={tournament} />}
      {account && mayEnter && (!sealed || runs) && <HandIn tournament={tournament} />}
      {isEntrant && tournament.reference_bots.length > 0 && <Practice tournament={tournament} />}
    </>
  );
}

export function TournamentPage({ slug }: { slug: string }): JSX.Element {
  return (
    <Await what={useTournament(slug)}>
      {(tournament) => <TournamentView tournament={tournament} />}
    </Await>
  );
}
