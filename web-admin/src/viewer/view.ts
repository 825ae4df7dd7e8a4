// What the user has chosen to see of a replay, and how an address says the same.

export interface View {
  /** The seat whose robot's cues apply, and whose drawings alone are shown; or null. */
  follow: number | null;
  cues: boolean;
  /** The layers that are switched off. */
  hidden: ReadonlySet<string>;
}

/** A seat that the match does not have is taken for none. */
export function viewOf(query: URLSearchParams, seats: number[]): View {
  return {
    follow: seats.find((seat) => String(seat) === query.get("follow")) ?? null,
    cues: query.get("cues") !== "false",
    hidden: new Set(query.get("hide")?.split(",").filter(Boolean)),
  };
}

/** For `withQuery`, which leaves out those that are as usual. */
export function parametersOf(view: View): Record<string, string | number | null> {
  return {
    follow: view.follow,
    hide: [...view.hidden].join(","),
    cues: view.cues ? null : "false",
  };
}
