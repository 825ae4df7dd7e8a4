import { announceRefusal, Refusal } from "./refusal";
import type { Next, Problem } from "./types";

export const API = "/api/v1";

export interface Page<Item> {
  items: Item[];
  next: Next;
}

export type Parameters = Record<string, string | number | boolean | null | undefined>;

/** A path with those of the parameters that have a value. */
export function withQuery(path: string, parameters: Parameters): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== null && value !== undefined && value !== "") query.set(name, String(value));
  }
  const text = query.toString();
  return text === "" ? path : `${path}${path.includes("?") ? "&" : "?"}${text}`;
}

async function request(method: string, path: string, body?: object): Promise<Response> {
  const response = await fetch(`${API}/${path}`, {
    method,
    body:
      body instanceof Blob || body instanceof FormData || body === undefined
        ? body
        : JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (!response.ok) {
    const answer: unknown = await response.json().catch(() => null);
    const refusal = new Refusal(response.status, answer as Partial<Problem> | null);
    announceRefusal(refusal);
    throw refusal;
  }
  return response;
}

/** Sends a file as it is, and anything else as JSON. Any answer but success throws a Refusal. */
export async function send<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const response = await request(method, path, body);
  return (await response.json().catch(() => null)) as Answer;
}

/** For a file that a link cannot fetch. */
export async function downloadCsv(method: string, path: string, fileName: string): Promise<void> {
  const forExcel = "\uFEFF"; // which otherwise takes the file for the system's own encoding
  const href = URL.createObjectURL(
    new Blob([forExcel, await (await request(method, path)).blob()]),
  );
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
}

const early = new Map<string, Promise<unknown>>();

/** Asks for what is about to be wanted. The next get() of the path has the answer. */
export function getEarly(path: string): void {
  const answer = send("GET", path);
  early.set(path, answer);
  answer.catch(() => early.delete(path));
}

let read = (path: string): Promise<unknown> => send("GET", path);

/** For a page that holds its answers itself, and has no server. */
export function readFrom(source: typeof read): void {
  read = source;
}

export function get<Answer>(path: string): Promise<Answer> {
  const answer = early.get(path) ?? read(path);
  early.delete(path);
  return answer as Promise<Answer>;
}

export async function getAll<Item>(path: string): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | null = null;
  do {
    const page: Page<Item> = await get(withQuery(path, { limit: 1000, cursor }));
    items.push(...page.items);
    cursor = page.next;
  } while (cursor !== null);
  return items;
}
