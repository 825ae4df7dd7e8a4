// One event stream for the whole page. It rests while the tab is hidden, since a browser has few
// connections to spare, and the reset that opens it again brings everything up to date.
import { API } from "./client";
import type { ChangeEvent } from "./types";

const TYPES = ["match", "standings", "ladder", "tournament", "batch", "reset"];
const RETRY_MS = 3000;
const listeners = new Set<(news: ChangeEvent) => void>();
let stream: EventSource | null = null;

function tell(news: ChangeEvent): void {
  for (const listener of listeners) listener(news);
}

/** A browser reconnects by itself, but gives up for good on any answer other than 200. */
function reopenIfRefused(): void {
  if (stream?.readyState === EventSource.CLOSED) {
    stream = null;
    setTimeout(adjust, RETRY_MS);
  }
}

function adjust(): void {
  if (listeners.size === 0 || document.hidden) {
    stream?.close();
    stream = null;
  } else if (stream === null) {
    stream = new EventSource(`${API}/events`);
    for (const type of TYPES) {
      stream.addEventListener(type, (event) =>
        tell(JSON.parse(event.data as string) as ChangeEvent),
      );
    }
    stream.addEventListener("error", reopenIfRefused);
  }
}

document.addEventListener("visibilitychange", adjust);

/** Returns a function that stops listening. */
export function listen(listener: (news: ChangeEvent) => void): () => void {
  listeners.add(listener);
  adjust();
  return () => {
    listeners.delete(listener);
    setTimeout(adjust, 1000); // the next page is likely to want it too
  };
}
