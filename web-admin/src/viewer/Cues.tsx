import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { send } from "../api/client";
import { useAll } from "../api/load";
import type { Cue } from "../api/types";
import { Action } from "../ui/Action";
import type { Field, Values } from "../ui/fields";
import { Form } from "../ui/Form";
import { Await } from "../ui/parts";

const TIME: Field = { name: "ms", label: "Milliseconds", type: "number" };
const END: Field = { name: "to", label: "Until turn", type: "number" };

const KINDS: Record<Cue["kind"], { about: string; fields: Field[] }> = {
  pause: {
    about: "A pause with no time waits for Play.",
    fields: [TIME, { name: "caption", label: "Caption" }],
  },
  delay: {
    about: "A delay sets the time of each turn.",
    fields: [{ ...TIME, required: true }, END],
  },
  skip: { about: "A skip folds turns into one frame.", fields: [{ ...END, required: true }] },
};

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
  const [kind, setKind] = useState<Cue["kind"]>("pause");
  const add = async (values: Values): Promise<null> => {
    await send("POST", path, { ...values, kind, ...props.place() });
    props.onChange();
    return null;
  };
  return (
    <>
      <label>
        <span>Kind</span>
        <select
          aria-label="Kind"
          value={kind}
          onChange={(event) => setKind(event.currentTarget.value as Cue["kind"])}
        >
          {Object.keys(KINDS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <p class="quiet">{KINDS[kind].about}</p>
      <Form key={kind} fields={KINDS[kind].fields} action="Add a cue at this turn" submit={add} />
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
