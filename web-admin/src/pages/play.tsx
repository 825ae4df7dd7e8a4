// An author's workbench: upload, queue, compare.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { send, withQuery } from "../api/client";
import type { Batch, Bot } from "../api/types";
import { navigate } from "../router";
import { BotSuggestions } from "../ui/EnterForm";
import type { Field, Values } from "../ui/fields";
import { Form } from "../ui/Form";
import { count, time } from "../ui/format";
import { Paged } from "../ui/Paged";
import { Await, Badge, BotLink, Card, Heading } from "../ui/parts";
import { Table, type Column } from "../ui/Table";
import { useTask } from "../ui/task";
import { titleOfBatch } from "./batches";
import { useBot, Verdict } from "./bots";

function Uploaded({ id }: { id: number }): JSX.Element {
  return (
    <Await what={useBot(id)}>
      {(bot) => (
        <>
          <h3>
            <BotLink bot={{ ...bot, bot_id: id }} />
          </h3>
          {bot.trial && <Verdict trial={bot.trial} />}
        </>
      )}
    </Await>
  );
}

function Upload(): JSX.Element {
  const task = useTask();
  const [ids, setIds] = useState<number[]>([]);
  const [isOver, setOver] = useState(false);
  const isPrivate = useRef<HTMLInputElement>(null);
  const upload = (files: File[]): void =>
    task.run(async () => {
      for (const file of files) {
        const form = new FormData(); // with the file's name, which tells which robot of a jar is meant
        form.set("file", file);
        const bot = await send<Bot>(
          "POST",
          withQuery("bots", { private: isPrivate.current?.checked }),
          form,
        );
        setIds((earlier) => [bot.id, ...earlier.filter((id) => id !== bot.id)]);
      }
      return null;
    });
  const onDrag = (event: DragEvent): void => {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") upload([...(event.dataTransfer?.files ?? [])]);
  };
  const onChoose = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void => {
    upload([...(input.files ?? [])]);
    input.value = ""; // or the same file could not be chosen again
  };
  return (
    <Card
      title="Upload a bot"
      aside={
        <label class="check">
          <input ref={isPrivate} type="checkbox" /> Keep it private
        </label>
      }
    >
      <label
        class={isOver ? "drop over" : "drop"}
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
      >
        <strong>{task.isBusy ? "Uploading…" : "Drop a jar here, or choose one"}</strong>
        <span class="quiet">A classic robot's jar, or a zip of a Tank Royale bot</span>
        <input class="unseen" type="file" accept=".jar,.zip" multiple onChange={onChoose} />
      </label>
      {task.outcome}
      {ids.map((id) => (
        <Uploaded key={id} id={id} />
      ))}
    </Card>
  );
}

const SETTINGS: Field[] = [
  { name: "rules", label: "Rules", choices: ["classic", "tank-royale"] },
  { name: "rounds", label: "Rounds", type: "number", value: 10 },
];

const MATCH: Field[] = [
  {
    name: "bots",
    label: "Bots, with commas between",
    type: "list",
    required: true,
    placeholder: "my.Robot, sample.Walls",
  },
  ...SETTINGS,
  { name: "width", label: "Width", type: "number", value: 800 },
  { name: "height", label: "Height", type: "number", value: 600 },
  { name: "debug", label: "Record debug drawing", type: "checkbox" },
];

const COMPARISON: Field[] = [
  { name: "candidate", label: "New version", required: true, suggestions: "bots" },
  { name: "baseline", label: "Old version", required: true, suggestions: "bots" },
  { name: "opponents", label: "Opponents, with commas between", type: "list", required: true },
  ...SETTINGS,
];

const BATCHES: Column<Batch>[] = [
  {
    title: "Batch",
    kind: "main",
    cell: (batch) => <a href={`/batches/${batch.id}`}>{titleOfBatch(batch)}</a>,
  },
  {
    title: "Played",
    kind: "number",
    cell: ({ matches }) => `${count(matches.finished)} of ${count(matches.total)}`,
  },
  { title: "State", cell: (batch) => <Badge state={batch.state} /> },
  {
    title: "Queued",
    kind: "minor",
    cell: (batch) => <span class="quiet">{time(batch.created_at)}</span>,
  },
];

const queueAt =
  (path: string, page: string) =>
  async (values: Values): Promise<null> => {
    navigate(`/${page}/${(await send<{ id: number }>("POST", path, values)).id}`);
    return null;
  };

export function PlayPage(): JSX.Element {
  return (
    <>
      <Heading
        title="Play"
        about="Upload a bot, try it against others, and find out whether a new version is better."
      />
      <Upload />
      <BotSuggestions id="bots" />
      <div class="grid">
        <Card title="Queue a match">
          <Form fields={MATCH} action="Queue the match" submit={queueAt("matches", "matches")} />
        </Card>
        <Card title="Compare two versions">
          <Form
            fields={COMPARISON}
            action="Start comparing"
            submit={queueAt("comparisons", "batches")}
          />
        </Card>
      </div>
      <Card title="Batches and comparisons">
        <Paged<Batch>
          path="batches"
          limit={10}
          freshness={{ on: (news) => Boolean(news.batch_id) }}
        >
          {(rows) => (
            <Table
              label="Batches"
              rows={rows}
              columns={BATCHES}
              empty="You have queued none yet."
            />
          )}
        </Paged>
      </Card>
    </>
  );
}
