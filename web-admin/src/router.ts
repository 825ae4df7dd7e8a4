import { useEffect, useState } from "preact/hooks";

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

/** Links to our own pages need no load. Those to the API, and all else, are the browser's. */
function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const href = link?.getAttribute("href") ?? "";
  const isPlainClick = !event.ctrlKey && !event.metaKey && !event.shiftKey && !event.altKey;
  if (isPlainClick && link?.target === "" && /^\/(?!api\/|\/)/.test(href)) {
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
