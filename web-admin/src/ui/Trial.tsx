// What a bot's trial found.
import type { JSX } from "preact";
import { useOne } from "../api/load";
import type { Bot, Match, Trial } from "../api/types";
import { useVisitor } from "../session";
import { count } from "./format";
import { rephrased } from "./messages";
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

function Cause({ matchId }: { matchId: number }): JSX.Element {
  const error = useOne<Match>(`matches/${matchId}`).value?.error;
  return <>{error && `It could not be played: ${rephrased(error)}.`}</>;
}

/** The trial's match may be private though the bot is public, so only its owner gets a link. */
export function Verdict({ bot: { trial, owner } }: { bot: Bot }): JSX.Element | null {
  const { mayTouch } = useVisitor();
  if (trial === null) return null;
  if (trial.outcome === null)
    return (
      <p role="status">
        Its trial is <Badge state={trial.state} />{" "}
        {trial.state === "failed" && mayTouch(owner) && <Cause matchId={trial.match_id} />}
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
        {mayTouch(owner) && <a href={`/matches/${trial.match_id}`}>Watch it</a>}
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
