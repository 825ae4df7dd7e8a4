import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { reloadAll } from "../api/load";
import { isRefusal, problemOf } from "../api/refusal";
import type { Choice } from "../api/types";
import { uploadBot, type NamedFile } from "../api/upload";
import { BuildErrors } from "../ui/BuildErrors";
import { label } from "../ui/format";
import { handInsOf, isWorthSending, type HandIn } from "../ui/handIns";
import { causeOf } from "../ui/messages";
import { Await, BotLink, Card, Problem } from "../ui/parts";
import { Audience, PrivacyButton } from "../ui/Privacy";
import { Runtimes } from "../ui/Runtimes";
import { isSecondClick } from "../ui/task";
import { failureOf, Verdict } from "../ui/Trial";
import { useBot } from "./bots";

function Uploaded({ id, notice }: { id: number; notice?: string }): JSX.Element {
  return (
    <Await what={useBot(id)}>
      {(bot) => (
        <>
          <div class="card-head">
            <h3>
              <BotLink bot={{ ...bot, bot_id: id }} />
            </h3>
            <div class="actions">
              <PrivacyButton bot={bot} />
            </div>
          </div>
          {notice !== undefined && <p class="quiet">{notice}</p>}
          <Audience bot={bot} />
          <Verdict bot={bot} />
        </>
      )}
    </Await>
  );
}

/** A failed trial undoes the entry, so its verdict must stay on the page. */
function HandedIn({ id }: { id: number }): JSX.Element {
  return (
    <Await what={useBot(id)}>
      {(bot) => (
        <div role="status">
          <h3>
            {failureOf(bot.trial) ? "Not entered" : "Handed in"}: {label(bot)}
          </h3>
          {failureOf(bot.trial) && <Verdict bot={bot} />}
        </div>
      )}
    </Await>
  );
}

/** What an upload is for, if it is more than an upload. It is then always private. */
export interface Purpose {
  title: string;
  about: string;
  then: (botId: number) => Promise<unknown>;
}

interface Order {
  handIn: HandIn;
  isPrivate: boolean;
  choice?: Choice;
}

interface Failure extends Order {
  error: unknown;
}

interface Uploads {
  /** Latest first. */
  bots: { id: number; notice?: string }[];
  failures: Failure[];
  isBusy: boolean;
  add: (orders: Order[]) => void;
}

/** Orders go one by one. Those that come meanwhile wait, and one that is refused stops no other. */
function useUploads(purpose?: Purpose): Uploads {
  const [bots, setBots] = useState<Uploads["bots"]>([]);
  const [failures, setFailures] = useState<Failure[]>([]);
  const [waiting, setWaiting] = useState(0);
  const queue = useRef(Promise.resolve());
  const upload = async (order: Order): Promise<void> => {
    const { handIn, isPrivate, choice } = order;
    try {
      if (handIn.files.every(({ content }) => content.size === 0))
        throw new Error("the file is empty.");
      // It never says `private=false`, which would publish the new version of a private bot.
      const { id, notice } = await uploadBot(handIn.files, {
        private: (isPrivate && purpose === undefined) || null,
        private_if_new: purpose && true,
        robot: choice?.robot,
      });
      await purpose?.then(id);
      await reloadAll(); // or a bot that is listed already would show its old privacy
      setBots((earlier) => [{ id, notice }, ...earlier.filter((each) => each.id !== id)]);
    } catch (error) {
      const choices =
        handIn.takesAll && choice === undefined ? problemOf(error)?.choices : undefined;
      if (choices === undefined) setFailures((earlier) => [...earlier, { ...order, error }]);
      for (const each of choices ?? []) await upload({ ...order, choice: each });
    }
  };
  const add = (orders: Order[]): void => {
    if (waiting === 0 && orders.every(({ choice }) => choice === undefined)) setFailures([]);
    setWaiting((number) => number + orders.length);
    for (const order of orders)
      queue.current = queue.current
        .then(() => upload(order))
        .then(() => setWaiting((number) => number - 1));
  };
  return { bots, failures, isBusy: waiting > 0, add };
}

function Refused({
  failure,
  onChoose,
}: {
  failure: Failure;
  onChoose: (choice: Choice) => void;
}): JSX.Element {
  const { choices = [], errors = [] } = problemOf(failure.error) ?? {};
  const title = failure.choice ? label(failure.choice) : failure.handIn.title;
  if (isRefusal(failure.error, "several-bots"))
    return (
      <div class="stack" role="group" aria-label={`The bots in ${title}`}>
        <h3>{title} holds several bots. Which do you mean?</h3>
        <ul class="rows">
          {choices.map((choice) => (
            <li key={choice.robot}>
              <span>
                {label(choice)} <span class="quiet">{choice.path}</span>
              </span>
              <button
                aria-label={`Upload ${label(choice)} from ${choice.path}`}
                onClick={(event) => isSecondClick(event) || onChoose(choice)}
              >
                Upload
              </button>
            </li>
          ))}
        </ul>
      </div>
    );
  if (errors.length === 0)
    return <Problem>{`Could not upload ${title}: ${causeOf(failure.error)}`}</Problem>;
  return (
    <>
      <h3>Could not build {title}</h3>
      <BuildErrors errors={errors} />
    </>
  );
}

async function filesBelow(entry: FileSystemEntry): Promise<NamedFile[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    const content = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ path, content }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: NamedFile[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return found;
    for (const each of some) if (isWorthSending(each.name)) found.push(...(await filesBelow(each)));
  }
}

function named(file: File): NamedFile {
  return { path: file.webkitRelativePath || file.name, content: file };
}

/** A folder's files can be reached only through its entry, and only during the event. */
async function droppedFiles({ items }: DataTransfer): Promise<NamedFile[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesBelow(entry) : Promise.resolve(file ? [named(file)] : []);
  });
  return (await Promise.all(found)).flat();
}

export function Upload({ purpose }: { purpose?: Purpose }): JSX.Element {
  const uploads = useUploads(purpose);
  const [isOver, setOver] = useState(false);
  const [isPrivate, setPrivate] = useState(false); // it stays ticked, or the next bot would be public
  const [dropError, setDropError] = useState<unknown>();
  const take = (files: NamedFile[]): void => {
    setDropError(undefined);
    uploads.add(handInsOf(files).map((handIn) => ({ handIn, isPrivate })));
  };
  const onDrag = (event: DragEvent): void => {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop" && event.dataTransfer)
      droppedFiles(event.dataTransfer).then(take, setDropError);
  };
  const onChoose = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void => {
    take([...(input.files ?? [])].map(named));
    input.value = ""; // or the same file could not be chosen again
  };
  return (
    <Card
      title={purpose?.title ?? "Upload a bot"}
      aside={
        <>
          <label class="button">
            Choose a folder
            <input
              class="unseen"
              type="file"
              ref={(input) => input?.setAttribute("webkitdirectory", "")}
              onChange={onChoose}
            />
          </label>
          {purpose === undefined && (
            <label class="check">
              <input type="checkbox" checked={isPrivate} onChange={() => setPrivate(!isPrivate)} />{" "}
              Keep it private
            </label>
          )}
        </>
      }
    >
      <label
        class={isOver ? "drop over" : "drop"}
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
      >
        <strong>
          {uploads.isBusy
            ? "Uploading and building…"
            : "Drop files or a folder here, or choose files"}
        </strong>
        <span class="quiet">
          Java or Python source, a jar, a team file, or a project as a folder or a zip
        </span>
        <span>
          {purpose?.about ??
            (isPrivate
              ? "Only you and the admins will see it."
              : "A new bot will be public. A new version will be as private as the last.")}
        </span>
        <input class="unseen" type="file" multiple onChange={onChoose} />
      </label>
      {purpose === undefined && <Runtimes />}
      {dropError !== undefined && (
        <Problem>{`Could not read what was dropped: ${causeOf(dropError)}`}</Problem>
      )}
      {uploads.failures.map((failure, index) => (
        <Refused
          key={index}
          failure={failure}
          onChoose={(choice) => uploads.add([{ handIn: failure.handIn, isPrivate, choice }])}
        />
      ))}
      {uploads.bots.map((bot) =>
        purpose ? <HandedIn key={bot.id} id={bot.id} /> : <Uploaded key={bot.id} {...bot} />,
      )}
    </Card>
  );
}
