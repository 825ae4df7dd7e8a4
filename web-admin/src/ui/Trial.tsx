// What a bot's trial found.
import type { JSX } from "preact";
import type { Trial } from "../api/types";
import { count } from "./format";
import { Badge } from "./parts";

const TRIAL_FAILURES: Record<string, string> = {
  threw: "It threw an exception.",
  never_acted: "It never moved, turned or fired.",
  crashed: "It crashed.",
  stalled: "It stopped answering.",
  violated: "It tried something that the sandbox forbids.",
};

/** Why it failed, as a sentence; undefined unless it did. */
export function failureOf(trial: Trial): string | undefined {
  return TRIAL_FAILURES[trial?.outcome ?? ""];
}

export function FailureBadge({ trial }: { trial: Trial }): JSX.Element | null {
  return trial?.outcome && failureOf(trial) ? <Badge state={trial.outcome} /> : null;
}

export function Verdict({ trial }: { trial: NonNullable<Trial> }): JSX.Element {
  if (trial.outcome === null)
    return (
      <p role="status">
        Its trial is <Badge state={trial.state} />
      </p>
    );
  const failure = failureOf(trial);
  const details = [trial.stack_trace, trial.notes].filter(Boolean).join("\n");
  return (
    <>
      <p role="status">
        Trial: <Badge state={trial.outcome} /> after {count(trial.turns, "turn")} against itself,
        with {count(trial.skipped_turns)} skipped.{" "}
        {trial.threw && trial.outcome !== "threw" && "It threw an exception. "}
        <a href={`/matches/${trial.match_id}`}>Watch it</a>
      </p>
      {failure !== undefined && (
        <p class="problem">
          {failure} So it failed its trial, and enters a ladder or a tournament only if you insist.
        </p>
      )}
      {details !== "" && (
        <pre class="console" tabIndex={0}>
          {details}
        </pre>
      )}
    </>
  );
}
