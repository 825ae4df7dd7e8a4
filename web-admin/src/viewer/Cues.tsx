import type { JSX } from "preact";
import { send } from "../api/client";
import { useAll } from "../api/load";
import type { Cue } from "../api/types";
import { Action } from "../ui/Action";
import type { Field, Values } from "../ui/fields";
import { Form } from "../ui/Form";
import { Await } from "../ui/parts";

const FIELDS: Field[] = [
  { name: "kind", label: "Kind", choices: ["pause", "delay", "skip"] },
  { name: "ms", label: "Milliseconds", type: "number" },
  { name: "to", label: "Until turn", type: "number" },
  { name: "caption", label: "Caption" },
];

const UNUSED_FIELDS: Record<string, string[]> = {
  pause: ["to"],
  delay: ["caption"],
  skip: ["ms", "caption"],
};

function checkFields(values: Values): void {
  const kind = String(values.kind);
  const extra = FIELDS.find(({ name }) => name in values && UNUSED_FIELDS[kind]?.includes(name));
  if (extra) throw new Error(`Leave “${extra.label}” empty for a ${kind}.`);
}

function describe(cue: Cue): string {
  const turns = cue.to > cue.from ? `turns ${cue.from}–${cue.to}` : `turn ${cue.from}`;
  return `Round ${cue.round}, ${turns}: ${cue.kind} ${cue.ms === null ? "" : `${cue.ms} ms`} ${cue.caption}`;
}

/** The cues of the match's owner. `place` gives the round and the turn on show. */
export function Cues(props: {
  matchId: number;
  place: () => { round: number; from: number };
  onChange: () => void;
}): JSX.Element {
  const path = `matches/${props.matchId}/cues`;
  const add = async (values: Values): Promise<null> => {
    checkFields(values);
    await send("POST", path, { ...values, ...props.place() });
    props.onChange();
    return null;
  };
  return (
    <>
      <p class="quiet">
        A pause with no time waits for Play. A delay sets the time of each turn, and a skip folds
        turns into one frame.
      </p>
      <Form fields={FIELDS} action="Add a cue at this turn" submit={add} />
      <Await what={useAll<Cue>(path)}>
        {(cues) => (
          <ul class="rows">
            {cues.map((cue) => (
              <li key={cue.id}>
                <span>{describe(cue)}</span>
                <Action
                  method="DELETE"
                  path={`${path}/${cue.id}`}
                  confirm="Remove this cue?"
                  then={props.onChange}
                >
                  Remove
                </Action>
              </li>
            ))}
          </ul>
        )}
      </Await>
    </>
  );
}
