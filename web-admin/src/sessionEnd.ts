// Notices that a session has ended. Nothing announces that: the server takes its browser for a
// visitor, and refuses it, hides what is private, or leaves that out of lists.
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { API, get } from "./api/client";
import { listenForRefusals } from "./api/refusal";
import type { Session } from "./api/types";
import { isPlainClick } from "./router";

let isSigningOut = false;

/**
 * For a user who has signed out, and so is not asked to sign in again. It never settles, so that
 * the page is not read again, and refused, while the browser leaves it.
 */
export function leaveSession(): Promise<never> {
  isSigningOut = true;
  location.assign("/");
  return new Promise(() => undefined);
}

/** The browser would show a refused download as bare JSON, so the session is checked first. */
function checkBeforeDownload(event: MouseEvent, onEnded: () => void): void {
  const link = (event.target as Element).closest(`a[href^="${API}/"]`);
  if (link === null || !isPlainClick(event)) return;
  event.preventDefault();
  const follow = (): void => (link.cloneNode() as HTMLElement).click(); // no listener hears a copy
  get<Session>("session").then(({ account }) => (account ? follow() : onEnded()), follow);
}

/** Reads the session again whenever it may have ended. Returns a function that stops that. */
function watchSession(reload: () => void): () => void {
  const onClick = (event: MouseEvent): void => checkBeforeDownload(event, reload);
  const stopListening = listenForRefusals((refusal) => {
    if (refusal.is("not-signed-in", "forbidden", "not-found")) reload();
  });
  addEventListener("popstate", reload);
  addEventListener("click", onClick);
  return () => {
    stopListening();
    removeEventListener("popstate", reload);
    removeEventListener("click", onClick);
  };
}

/** The session that has ended, until its user signs in again or goes to another page. */
export function useEndedSession(session: Session, reload: () => void): Session | undefined {
  const isSignedIn = session.account !== null;
  const latest = useRef<Session>();
  const [, redraw] = useReducer<number, undefined>((count) => count + 1, 0);
  if (isSignedIn) latest.current = session;
  useLayoutEffect(() => {
    if (isSignedIn) return watchSession(reload);
    const forget = (): void => {
      latest.current = undefined;
      redraw(undefined);
    };
    addEventListener("popstate", forget);
    return () => removeEventListener("popstate", forget);
  }, [isSignedIn, reload]);
  return isSignedIn || isSigningOut ? undefined : latest.current;
}
