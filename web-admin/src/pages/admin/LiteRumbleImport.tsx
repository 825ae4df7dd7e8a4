import type { JSX } from "preact";
import { send, withQuery } from "../../api/client";
import type { ImportReport } from "../../api/types";
import { count } from "../../ui/format";
import { causeOf } from "../../ui/messages";
import { Card } from "../../ui/parts";
import { useTask } from "../../ui/task";

async function isRankings(file: File): Promise<boolean> {
  return (await file.slice(0, 100).text()).trimStart().startsWith("[");
}

/** Rankings go first, since they say which bots are still active. */
async function importFiles(slug: string, files: File[]): Promise<string> {
  const kinds = await Promise.all(files.map(isRankings));
  const rankings = files.filter((_, index) => kinds[index]);
  if (rankings.length > 1) throw new Error("Choose one Rankings answer at most.");
  const details = files
    .filter((_, index) => !kinds[index])
    .sort((a, b) => b.name.localeCompare(a.name));
  const skipped = new Set<string>();
  let entered = 0;
  for (const file of [...rankings, ...details]) {
    const retired = rankings.length > 0 && file !== rankings[0];
    const path = withQuery(`ladders/${slug}/imports`, { retired });
    const report = await send<ImportReport>("POST", path, file).catch((error: unknown) => {
      throw new Error(`The import stopped at ${file.name}: ${causeOf(error)}`);
    });
    entered += report.entered;
    for (const { name, reason } of report.skipped) skipped.add(` Left out ${name}: ${reason}.`);
  }
  return `Imported ${count(files.length, "file")}, with ${count(entered, "new bot")}.${[...skipped].join("")}`;
}

export function LiteRumbleImport({ slug }: { slug: string }): JSX.Element {
  const task = useTask();
  const onChange = ({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void => {
    const files = [...(input.files ?? [])];
    input.value = ""; // or the same files could not be chosen again
    if (files.length > 0) task.run(() => importFiles(slug, files));
  };
  return (
    <Card title="Import from LiteRumble">
      <p class="quiet">
        To fetch a whole site, run <code>tankard import --literumble URL --ladder {slug}</code>.
      </p>
      <label>
        <span>Saved Rankings and BotDetails answers</span>
        <input type="file" multiple disabled={task.isBusy} onChange={onChange} />
      </label>
      {task.outcome}
    </Card>
  );
}
