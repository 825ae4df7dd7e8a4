import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { send, withQuery } from "../api/client";
import { reloadAll } from "../api/load";
import type { Bot } from "../api/types";
import { causeOf, ROBOT_LABEL } from "../ui/messages";
import { Await, BotLink, Card, Problem } from "../ui/parts";
import { Audience, PrivacyButton } from "../ui/Privacy";
import { Verdict } from "../ui/Trial";
import { useBot } from "./bots";

function Uploaded({ id }: { id: number }): JSX.Element {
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
          <Audience bot={bot} />
          <Verdict bot={bot} />
        </>
      )}
    </Await>
  );
}

interface Choices {
  isPrivate: boolean;
  robot: string;
}

/** It never says `private=false`, which would publish the new version of a private bot. */
function sendBot(file: File, { isPrivate, robot }: Choices): Promise<Bot> {
  if (file.size === 0) throw new Error("the file is empty.");
  const form = new FormData(); // with the file's name, which tells which robot of a jar is meant
  form.set("file", file);
  return send<Bot>(
    "POST",
    withQuery("bots", { private: isPrivate || null, robot: robot.trim() }),
    form,
  );
}

interface Uploads {
  /** Of the bots, latest first. */
  ids: number[];
  problems: string[];
  isBusy: boolean;
  add: (files: File[], choices: Choices) => void;
}

/** Files go one by one. Those that come meanwhile wait, and one that is refused stops no other. */
function useUploads(): Uploads {
  const [ids, setIds] = useState<number[]>([]);
  const [problems, setProblems] = useState<string[]>([]);
  const [waiting, setWaiting] = useState(0);
  const queue = useRef(Promise.resolve());
  const upload = async (file: File, choices: Choices): Promise<void> => {
    try {
      const bot = await sendBot(file, choices);
      await reloadAll(); // or a bot that is listed already would show its old privacy
      setIds((earlier) => [bot.id, ...earlier.filter((id) => id !== bot.id)]);
    } catch (error) {
      setProblems((earlier) => [...earlier, `Could not upload ${file.name}: ${causeOf(error)}`]);
    }
    setWaiting((number) => number - 1);
  };
  const add = (files: File[], choices: Choices): void => {
    if (waiting === 0) setProblems([]);
    setWaiting((number) => number + files.length);
    for (const file of files) queue.current = queue.current.then(() => upload(file, choices));
  };
  return { ids, problems, isBusy: waiting > 0, add };
}

export function Upload(): JSX.Element {
  const uploads = useUploads();
  const [isOver, setOver] = useState(false);
  const [isPrivate, setPrivate] = useState(false); // it stays ticked, or the next bot would be public
  const [robot, setRobot] = useState("");
  const onDrag = (event: DragEvent): void => {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop")
      uploads.add([...(event.dataTransfer?.files ?? [])], { isPrivate, robot });
  };
  const onChoose = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void => {
    uploads.add([...(input.files ?? [])], { isPrivate, robot });
    input.value = ""; // or the same file could not be chosen again
  };
  return (
    <Card
      title="Upload a bot"
      aside={
        <label class="check">
          <input type="checkbox" checked={isPrivate} onChange={() => setPrivate(!isPrivate)} /> Keep
          it private
        </label>
      }
    >
      <label
        class={isOver ? "drop over" : "drop"}
        onDragOver={onDrag}
        onDragLeave={onDrag}
        onDrop={onDrag}
      >
        <strong>{uploads.isBusy ? "Uploading…" : "Drop a jar here, or choose one"}</strong>
        <span class="quiet">A classic robot's jar, or a zip of a Tank Royale bot</span>
        <span>
          {isPrivate
            ? "Only you and the admins will see it."
            : "A new bot will be public. A new version will be as private as the last."}
        </span>
        <input class="unseen" type="file" accept=".jar,.zip" multiple onChange={onChoose} />
      </label>
      <div class="fields">
        <label class="wide">
          <span>{ROBOT_LABEL}</span>
          <input
            value={robot}
            autocomplete="off"
            onInput={(event) => setRobot(event.currentTarget.value)}
          />
        </label>
      </div>
      {uploads.problems.map((problem, index) => (
        <Problem key={index}>{problem}</Problem>
      ))}
      {uploads.ids.map((id) => (
        <Uploaded key={id} id={id} />
      ))}
    </Card>
  );
}
