import type { ComponentChildren, JSX } from "preact";
import { send } from "../api/client";
import { askFirst, isSecondClick, useTask } from "./task";

/** A button that sends one request. One that cannot be undone must have `confirm`, to ask first. */
export function Action(props: {
  method: string;
  path: string;
  body?: object;
  confirm?: string;
  then?: (answer: never) => void | Promise<void>;
  children: ComponentChildren;
}): JSX.Element {
  const task = useTask();
  const work = async (): Promise<null> => {
    if (props.confirm !== undefined) askFirst(props.confirm);
    const answer = await send<never>(props.method, props.path, props.body);
    await props.then?.(answer);
    return null;
  };
  // A button that was really disabled would lose the keyboard's focus.
  const isDisabled = task.isBusy || task.isResting;
  const onClick = (event: MouseEvent): void => {
    if (!isDisabled && !isSecondClick(event)) task.run(work);
  };
  return (
    <>
      <button aria-disabled={isDisabled} onClick={onClick}>
        {props.children}
      </button>
      {task.outcome}
    </>
  );
}
