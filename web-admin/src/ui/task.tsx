// How every change is made: once, after any question, and with its outcome shown.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { reloadAll } from "../api/load";
import type { Field } from "./fields";
import { messageOf } from "./messages";
import { Problem } from "./parts";

/** Longer than the gap in a double click, which systems put at half a second. */
const REST_MS = 800;

class Declined extends Error {}

/** For a task's work to call before what cannot be undone. A no ends the task, without a word. */
export function askFirst(question: string): void {
  if (!confirm(question)) throw new Declined();
}

/** The first click may have put another button under the pointer, which never saw that click. */
export function isSecondClick(event: MouseEvent): boolean {
  return event.detail > 1;
}

interface Task {
  /** From the start until the page shows the change. */
  isBusy: boolean;
  /** For a moment after that, in which a click was meant for the page as it used to be. */
  isResting: boolean;
  /** The work's own words, or why it failed. */
  outcome: ComponentChildren;
  /** Does nothing while it is busy. `onDone` is called once the page shows the change. */
  run: (work: () => Promise<ComponentChildren>, onDone?: () => void) => void;
}

/** A failure speaks of `fields` by their labels. */
export function useTask(fields: Field[] = []): Task {
  const [phase, setPhase] = useState<"ready" | "busy" | "resting">("ready");
  const [outcome, setOutcome] = useState<ComponentChildren>(null);
  const isRunning = useRef(false); // the state above changes only with the next drawing
  const restTimer = useRef<number>();

  const succeed = (said: ComponentChildren): void => {
    setOutcome(
      said && (
        <div class="done" role="status">
          {said}
        </div>
      ),
    );
    setPhase("resting");
    restTimer.current = setTimeout(() => setPhase("ready"), REST_MS);
  };
  const run = async (...[work, onDone]: Parameters<Task["run"]>): Promise<void> => {
    if (isRunning.current) return;
    isRunning.current = true;
    clearTimeout(restTimer.current);
    setPhase("busy");
    setOutcome(null);
    try {
      const said = await work();
      await reloadAll();
      onDone?.();
      succeed(said);
    } catch (error) {
      if (!(error instanceof Declined)) setOutcome(<Problem>{messageOf(error, fields)}</Problem>);
      setPhase("ready");
    }
    isRunning.current = false;
  };
  return {
    isBusy: phase === "busy",
    isResting: phase === "resting",
    outcome,
    run: (work, onDone) => void run(work, onDone),
  };
}
