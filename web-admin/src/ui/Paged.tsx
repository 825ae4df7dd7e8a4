import type { ComponentChildren, JSX } from "preact";
import { withQuery, type Page } from "../api/client";
import { useOne, type Freshness } from "../api/load";
import { parameter } from "../router";
import { Await } from "./parts";

interface Props<Item> {
  path: string;
  limit?: number;
  freshness?: Freshness<Page<Item>>;
  children: (items: Item[]) => ComponentChildren;
}

/** One page of a list that may be endless. Which one is in the address, so Back works. */
export function Paged<Item>({ path, limit = 50, freshness, children }: Props<Item>): JSX.Element {
  const cursor = parameter("cursor");
  const page = useOne<Page<Item>>(withQuery(path, { limit, cursor }), freshness);
  const at = (next: string | null): string =>
    withQuery(location.pathname, {
      ...Object.fromEntries(new URLSearchParams(location.search)),
      cursor: next,
    });
  return (
    <Await what={page}>
      {({ items, next }) => (
        <>
          {children(items)}
          {(cursor !== "" || next !== null) && (
            <p class="actions">
              {cursor !== "" && (
                <a class="button" href={at(null)}>
                  Newest
                </a>
              )}
              {next !== null && (
                <a class="button" href={at(next)}>
                  Older
                </a>
              )}
            </p>
          )}
        </>
      )}
    </Await>
  );
}
