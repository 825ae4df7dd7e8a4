import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { get, getAll } from "./client";
import { listen } from "./live";
import type { ChangeEvent } from "./types";

export interface Loaded<Value> {
  value?: Value;
  error?: unknown;
  reload: () => void;
}

export interface Freshness<Value> {
  /** Whether this news makes it stale. */
  on?: (news: ChangeEvent) => boolean;
  /** Whether to read it again every second, for changes that nothing announces. */
  poll?: (value: Value) => boolean;
}

const RELOAD_GAP_MS = 1000;
const reloaders = new Set<() => void>();
const readings = new Set<Promise<unknown>>();

/** After a change of the user's own: reads again all that is on the page, and waits for it. */
export async function reloadAll(): Promise<void> {
  for (const reload of reloaders) reload();
  await new Promise((resolve) => setTimeout(resolve)); // the readings begin with the next drawing
  await Promise.all(readings);
}

function useNews(isStale: ((news: ChangeEvent) => boolean) | undefined, reload: () => void): void {
  const latest = useRef({ isStale, reload });
  latest.current = { isStale, reload };
  const isLive = isStale !== undefined;
  useEffect(() => {
    if (!isLive) return;
    let timer: number | undefined;
    const stop = listen((news) => {
      if (timer === undefined && (news.type === "reset" || latest.current.isStale?.(news))) {
        timer = setTimeout(() => {
          timer = undefined;
          latest.current.reload();
        }, RELOAD_GAP_MS);
      }
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [isLive]);
}

/** What was read stays on show while it is read again. A null path reads nothing. */
export function useRead<Value>(
  path: string | null,
  read: (path: string) => Promise<Value>,
  freshness: Freshness<Value>,
): Loaded<Value> {
  const [state, setState] = useState<{ path?: string; value?: Value; error?: unknown }>({});
  const [edition, setEdition] = useState(0);
  const reload = useRef(() => setEdition((number) => number + 1)).current;
  // An ordinary effect would wait for the next paint before it asked.
  useLayoutEffect(() => {
    if (path === null) return;
    let isWanted = true;
    const reading = read(path).then(
      (value) => isWanted && setState({ path, value }),
      (error: unknown) =>
        isWanted && setState((old) => ({ ...(old.path === path ? old : {}), path, error })),
    );
    readings.add(reading);
    reloaders.add(reload);
    return () => {
      isWanted = false;
      readings.delete(reading);
      reloaders.delete(reload);
    };
  }, [path, read, edition, reload]);

  const current = state.path === path ? state : {};
  const polls = current.value !== undefined && freshness.poll?.(current.value) === true;
  useEffect(() => {
    const timer = polls ? setTimeout(reload, RELOAD_GAP_MS) : undefined;
    return () => clearTimeout(timer);
  }, [polls, state, reload]);
  useNews(freshness.on, reload);
  return { value: current.value, error: current.error, reload };
}

export function useOne<Value>(
  path: string | null,
  freshness: Freshness<Value> = {},
): Loaded<Value> {
  return useRead<Value>(path, get, freshness);
}

export function useAll<Item>(
  path: string | null,
  freshness: Freshness<Item[]> = {},
): Loaded<Item[]> {
  return useRead<Item[]>(path, getAll, freshness);
}

export function ofLadder(slug: string): Freshness<unknown> {
  return { on: (news) => news.ladder === slug && news.type !== "match" };
}
