// What Tank Royale bots may use on this server.
import type { JSX } from "preact";
import type { Page } from "../api/client";
import { useOne } from "../api/load";
import type { Runtime } from "../api/types";

const LANGUAGES = { python: "Python", java: "Java" };

function describeRuntime({ name, workers, api_version, packages }: Runtime): string {
  const language = LANGUAGES[name];
  if (workers === 0)
    return `Tank Royale bots in ${language} cannot play here now, since no worker has their Bot API.`;
  const names = packages.map((each) => `${each.name} ${each.version}`.trim()).join(", ");
  return `Tank Royale bots in ${language} get Bot API ${api_version ?? ""}${names && `, with ${names}`}.`;
}

export function Runtimes(): JSX.Element {
  const runtimes = useOne<Page<Runtime>>("runtimes").value?.items ?? [];
  return <p class="quiet">{runtimes.map(describeRuntime).join(" ")}</p>;
}
