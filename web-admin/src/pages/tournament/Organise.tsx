// The organiser's page of a tournament.
import type { JSX } from "preact";
import { API, downloadCsv } from "../../api/client";
import { useAll } from "../../api/load";
import type { Grade, Tournament } from "../../api/types";
import { count, decimal, label, time } from "../../ui/format";
import { Invitations } from "../../ui/Invitations";
import { Await, Badge, Card, Empty, Heading } from "../../ui/parts";
import { numbers, Table, type Column } from "../../ui/Table";
import { useTask } from "../../ui/task";
import { ofTournament, useRuns, useTournament, type Props } from "./common";
import { Corrections } from "./Corrections";
import { Roster } from "./Roster";
import { Settings } from "./Settings";

function gradeColumns(tournament: Tournament): Column<Grade>[] {
  const nameOf = (row: Grade): string => row.display_name ?? row.account;
  const shares = tournament.reference_bots.map((bot, index): Column<Grade> => ({
    title: `Against ${label(bot)}`,
    kind: "number minor",
    cell: (row) => decimal(row.references[index]?.share ?? null, 1),
    sortBy: (row) => row.references[index]?.share ?? null,
  }));
  return [
    { title: "Name", kind: "main", cell: nameOf, sortBy: nameOf },
    {
      title: "Handed in",
      kind: "minor",
      cell: (row) => time(row.handed_in_at),
      sortBy: (row) => row.handed_in_at,
    },
    {
      title: "Trial",
      cell: (row) =>
        row.bot_id === null ? (
          "Nothing yet"
        ) : (
          <>
            <Badge state={row.disqualified ? "disqualified" : (row.trial ?? "untried")} />{" "}
            {!row.entered && "not entered"}
          </>
        ),
    },
    ...(tournament.state === "entering"
      ? []
      : [numbers<Grade>("Place", "place", count), ...shares]),
  ];
}

function Organiser({ tournament }: Props): JSX.Element {
  const path = `tournaments/${tournament.slug}`;
  const grades = useAll<Grade>(`${path}/grades`, ofTournament(tournament.slug));
  const people = grades.value ?? [];
  const task = useTask();
  const saveGrades = (): void =>
    task.run(() =>
      downloadCsv("GET", `${path}/grades?format=csv`, `${tournament.slug}-grades.csv`).then(
        () => null,
      ),
    );
  const files = (
    <>
      <button onClick={saveGrades}>Grades as CSV</button>
      {people.some((row) => row.bot_id !== null) && (
        <a class="button" href={`${API}/${path}/sources.zip`}>
          All sources
        </a>
      )}
    </>
  );
  return (
    <>
      <Heading title={`Organise ${tournament.title}`} state={tournament.state}>
        <a class="button" href={`/${path}`}>
          The tournament's page
        </a>
      </Heading>
      {["running", "finished"].includes(tournament.state) && (
        <Corrections {...{ tournament, people }} />
      )}
      <Card title="Hand-ins and grades" aside={files}>
        {task.outcome}
        <Await what={grades}>
          {(rows) => (
            <Table
              label="Grades"
              rows={rows}
              columns={gradeColumns(tournament)}
              empty="There is nobody yet."
            />
          )}
        </Await>
      </Card>
      {!tournament.rehearsal && (
        <>
          <Roster tournament={tournament} />
          <Invitations
            path={`${path}/invitations`}
            title="Join links"
            action="Make a join link"
            about="Anyone who has it can join, and make an account, for 14 days."
          />
        </>
      )}
      <Settings tournament={tournament} />
    </>
  );
}

function Guarded({ tournament }: Props): JSX.Element {
  if (useRuns(tournament)) return <Organiser tournament={tournament} />;
  return (
    <>
      <Heading title={tournament.title} />
      <Empty>This page is for {tournament.organiser}, who organises the tournament.</Empty>
    </>
  );
}

export function OrganisePage({ slug }: { slug: string }): JSX.Element {
  return (
    <Await what={useTournament(slug)}>{(tournament) => <Guarded tournament={tournament} />}</Await>
  );
}
