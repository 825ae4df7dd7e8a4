import { useEffect, useState } from "preact/hooks";

/** Other sites may frame all that is under /embed, so nothing there can lead to a page with controls. */
export const isEmbedded = location.pathname.startsWith("/embed/");

export function navigate(url: string, how: "push" | "replace" = "push"): void {
  if (how === "push") {
    history.pushState(null, "", url);
    scrollTo(0, 0);
  } else {
    history.replaceState(null, "", url);
  }
  dispatchEvent(new PopStateEvent("popstate"));
}

export function parameter(name: string): string {
  return new URLSearchParams(location.search).get(name) ?? "";
}

/** The sign-in page, which leads back to this one. */
export function signInUrl(): string {
  if (location.pathname === "/sign-in") return location.pathname + location.search;
  const next = location.pathname.replace(/^\/embed/, "") + location.search;
  return `/sign-in?${new URLSearchParams({ next })}`;
}

/** Where signing in leads. It is always a page of this site, whatever the address asks for. */
export function urlAfterSignIn(): string {
  const next = parameter("next");
  return location.origin + (next.startsWith("/") ? next : "/");
}

export function isPlainClick(event: MouseEvent): boolean {
  return !event.ctrlKey && !event.metaKey && !event.shiftKey && !event.altKey;
}

/** Links to our own pages need no load. Those to the API, and all else, are the browser's. */
function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const href = link?.getAttribute("href") ?? "";
  if (isPlainClick(event) && link?.target === "" && /^\/(?!api\/|\/)/.test(href)) {
    event.preventDefault();
    navigate(href);
  }
}

/** The path, kept up to date. A change of the query draws the page again too. */
export function usePath(): string {
  const [, setUrl] = useState(location.href);
  useEffect(() => {
    const update = (): void => setUrl(location.href);
    addEventListener("popstate", update);
    addEventListener("click", followLink);
    return () => {
      removeEventListener("popstate", update);
      removeEventListener("click", followLink);
    };
  }, []);
  return location.pathname;
}
