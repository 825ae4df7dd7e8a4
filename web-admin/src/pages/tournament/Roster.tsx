import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { downloadCsv, send, withQuery } from "../../api/client";
import { useAll } from "../../api/load";
import type { Member, RosterImport, RosterLine, SignInLinks } from "../../api/types";
import { Action } from "../../ui/Action";
import { count } from "../../ui/format";
import { Await, Card, Secret } from "../../ui/parts";
import { Table, type Column } from "../../ui/Table";
import { askFirst, useTask } from "../../ui/task";
import type { Props } from "./common";

const STATUSES = { new: "A new account", known: "Has an account", member: "A member already" };

const LINES: Column<RosterLine>[] = [
  { title: "Line", kind: "number minor", cell: (row) => row.line },
  { title: "Name", kind: "main", cell: (row) => row.display_name },
  { title: "E-mail", kind: "minor", cell: (row) => row.email },
  { title: "Identifier", kind: "minor", cell: (row) => row.roster_id },
  { title: "Account", cell: (row) => STATUSES[row.status] },
];

function RosterImporter({ path }: { path: string }): JSX.Element {
  const [preview, setPreview] = useState<{ file: File; lines: RosterLine[] }>();
  const task = useTask();
  const onChoose = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void => {
    const file = input.files?.[0];
    input.value = ""; // or the same file could not be chosen again
    setPreview(undefined);
    if (file === undefined) return;
    task.run(async () => {
      const { items } = await send<RosterImport>("POST", withQuery(path, { preview: true }), file);
      setPreview({ file, lines: items });
      return null;
    });
  };
  const confirmImport = (): void =>
    task.run(async () => {
      const { items } = await send<RosterImport>("POST", path, preview?.file);
      setPreview(undefined);
      return `Imported ${count(items.length, "line")}.`;
    });
  return (
    <div class="stack">
      <label>
        <span>Import a roster: a CSV file with columns such as Name, Email and ID</span>
        <input type="file" accept=".csv,.tsv,.txt" onChange={onChoose} />
      </label>
      {preview && (
        <>
          <Table label="Preview" rows={preview.lines} columns={LINES} empty="" />
          <div class="actions">
            <button class="primary" onClick={confirmImport}>
              Import these {count(preview.lines.length)}
            </button>
          </div>
        </>
      )}
      {task.outcome}
    </div>
  );
}

export function Roster({ tournament }: Props): JSX.Element {
  const path = `tournaments/${tournament.slug}`;
  const members = useAll<Member>(`${path}/members`);
  const task = useTask();
  const downloadLinks = (): void =>
    task.run(async () => {
      askFirst(
        "Make a new link for each member who has no password? Their earlier links stop working.",
      );
      await downloadCsv("POST", `${path}/sign-in-links?format=csv`, `${tournament.slug}-links.csv`);
      return "Send each person their own link. It works once, within 30 days.";
    });
  const showLink = ({ account }: Member): void =>
    task.run(async () => {
      const { items } = await send<SignInLinks>("POST", `${path}/sign-in-links`, { account });
      return <Secret about={`It signs ${account} in, once.`}>{items[0]?.link ?? ""}</Secret>;
    });
  const columns: Column<Member>[] = [
    { title: "Name", kind: "main", cell: (row) => row.display_name ?? row.account },
    { title: "Account", kind: "minor", cell: (row) => row.account },
    { title: "E-mail", kind: "minor", cell: (row) => row.email },
    { title: "Identifier", kind: "minor", cell: (row) => row.roster_id },
    {
      title: "Action",
      cell: (row) => (
        <>
          {row.needs_link && <button onClick={() => showLink(row)}>New link</button>}{" "}
          <Action
            method="DELETE"
            path={`${path}/members/${row.account_id}`}
            confirm={`Take ${row.display_name ?? row.account} off the roster? Any entry stays.`}
          >
            Remove
          </Action>
        </>
      ),
    },
  ];
  const links = members.value?.some((member) => member.needs_link) && (
    <button onClick={downloadLinks}>Download sign-in links</button>
  );
  return (
    <Card title="Roster" aside={links}>
      {task.outcome}
      {!tournament.members_only && (
        <p class="quiet">
          Anyone can see and enter this tournament, unless its settings keep it to its roster.
        </p>
      )}
      <RosterImporter path={`${path}/members`} />
      <Await what={members}>
        {(rows) => (
          <Table label="Roster" rows={rows} columns={columns} empty="It has no members yet." />
        )}
      </Await>
    </Card>
  );
}
