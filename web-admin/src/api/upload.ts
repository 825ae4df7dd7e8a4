// Sending a bot's files, and waiting for its build if it needs one.
import { get, send, withQuery, type Parameters } from "./client";
import { Refusal } from "./refusal";
import type { Bot, Build, ProblemType } from "./types";

export interface NamedFile {
  /** It tells which robot of a jar is meant, and names a team. */
  path: string;
  content: Blob;
}

const WAIT_S = 30;

async function botOf(queued: Build): Promise<Bot> {
  let build = queued;
  while (build.ended_at === null) build = await get<Build>(`builds/${build.id}?wait=${WAIT_S}`);
  if (build.problem === null)
    return { ...(await get<Bot>(`bots/${build.bot_id ?? 0}`)), notice: queued.notice };
  throw new Refusal(422, {
    type: build.problem as ProblemType,
    detail: build.error ?? "",
    errors: build.errors,
  });
}

export async function uploadBot(files: NamedFile[], parameters: Parameters): Promise<Bot> {
  const form = new FormData();
  for (const { path, content } of files) form.append("file", content, path);
  const answer = await send<Bot | Build>("POST", withQuery("bots", parameters), form);
  return "errors" in answer ? botOf(answer) : answer;
}
