import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { signInUrl } from "./router";
import { useVisitor } from "./session";

/** Storage can be refused, as in a frame on another site; the choice then lasts for the visit. */
function remembered(theme?: string): string {
  try {
    if (theme !== undefined) localStorage.setItem("theme", theme);
    return localStorage.getItem("theme") ?? "";
  } catch {
    return theme ?? "";
  }
}

document.documentElement.style.colorScheme = remembered();

function switchTheme(): void {
  const { style } = document.documentElement;
  const isDark =
    style.colorScheme === ""
      ? matchMedia("(prefers-color-scheme: dark)").matches
      : style.colorScheme === "dark";
  style.colorScheme = remembered(isDark ? "light" : "dark");
}

export function Layout({
  path,
  children,
}: {
  path: string;
  children: ComponentChildren;
}): JSX.Element {
  const { account, isAdmin } = useVisitor();
  const main = useRef<HTMLElement>(null);
  const firstPath = useRef(path);
  useEffect(() => {
    if (path !== firstPath.current) main.current?.focus({ preventScroll: true }); // as a page load would move it
    firstPath.current = path;
  }, [path]);
  const link = (title: string, href: string): JSX.Element => (
    <a href={href} aria-current={path.startsWith(href) ? "page" : undefined}>
      {title}
    </a>
  );
  return (
    <>
      <header>
        <a class="skip" href="#main">
          Skip to the content
        </a>
        <a class="brand" href="/">
          <img src="/assets/icon.svg" alt="" width={28} height={28} /> Tankard
        </a>
        <nav aria-label="Main">
          {link("Ladders", "/ladders")}
          {link("Tournaments", "/tournaments")}
          {link("Matches", "/matches")}
          {link("Bots", "/bots")}
          {account && link("Play", "/play")}
          {account && link("Editor", "/editor")}
          {isAdmin && link("Admin", "/admin")}
          {link("API", "/docs")}
        </nav>
        <div class="actions">
          <button
            class="icon"
            aria-label="Switch between light and dark"
            title="Light or dark"
            onClick={switchTheme}
          >
            <svg viewBox="0 0 16 16" aria-hidden="true">
              <path
                d="M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1zm0 1.5v11a5.5 5.5 0 0 0 0-11z"
                fill-rule="evenodd"
              />
            </svg>
          </button>
          <a class="button" href={account ? "/account" : signInUrl()}>
            {account?.name ?? "Sign in"}
          </a>
        </div>
      </header>
      <main id="main" ref={main} tabIndex={-1} key={path}>
        {children}
      </main>
    </>
  );
}
