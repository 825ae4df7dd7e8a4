import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { withQuery } from "../api/client";
import { navigate, parameter } from "../router";
import { BotSearch } from "./BotSearch";
import { changedValues, contentOf, editsSince, filledValues, picksIn, withEdit } from "./fields";
import type { Content, Edits, Field, Pick, Values } from "./fields";
import { isSecondClick, useTask } from "./task";

function BotsInput(props: {
  field: Field;
  content: string;
  onEdit: (content: string) => void;
}): JSX.Element {
  const picks = picksIn(props.content);
  const set = (all: Pick[]): void => props.onEdit(all.length === 0 ? "" : JSON.stringify(all));
  return (
    <BotSearch
      label={props.field.label}
      picks={picks}
      onPick={(pick) => set(props.field.type === "bots" ? [...picks, pick] : [pick])}
      onRemove={(removed) => set(picks.filter((_, index) => index !== removed))}
    />
  );
}

function Input(props: {
  field: Field;
  content: Content;
  onEdit: (content: Content) => void;
}): JSX.Element {
  const { field, content, onEdit } = props;
  const { name, label, type, choices, required } = field;
  if (typeof content === "boolean") {
    return (
      <label class="check">
        <input
          type="checkbox"
          name={name}
          checked={content}
          onChange={(event) => onEdit(event.currentTarget.checked)}
        />{" "}
        {label}
      </label>
    );
  }
  if (type === "bot" || type === "bots") return <BotsInput {...props} content={content} />;
  const onInput = (event: JSX.TargetedEvent<HTMLInputElement | HTMLSelectElement>): void =>
    onEdit(event.currentTarget.value);
  const control = { name, required, value: content, onInput, onChange: onInput };
  return (
    <label>
      <span>{label}</span>
      {choices ? (
        <select {...control} aria-label={label}>
          {choices.map((choice) => (
            <option key={choice} value={choice}>
              {choice === "" ? (field.placeholder ?? "Any") : choice}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...control}
          type={type}
          step="any"
          placeholder={field.placeholder}
          autocomplete={field.autocomplete ?? "off"}
          list={field.suggestions}
        />
      )}
    </label>
  );
}

function Inputs(props: {
  fields: Field[];
  edits: Edits;
  setEdits: (change: (edits: Edits) => Edits) => void;
}): JSX.Element {
  return (
    <>
      {props.fields.map((field) => (
        <Input
          key={field.name}
          field={field}
          content={contentOf(field, props.edits)}
          onEdit={(content) => props.setEdits((edits) => withEdit(edits, field, content))}
        />
      ))}
    </>
  );
}

/** Success clears what was typed. A failure keeps it, and so does a no to `askFirst`. */
export function Form(props: {
  fields: Field[];
  action: string;
  /** The fields show something that exists, so only those that were changed are submitted. */
  isEditing?: boolean;
  submit: (values: Values) => Promise<ComponentChildren>;
}): JSX.Element {
  const task = useTask(props.fields);
  const [edits, setEdits] = useState<Edits>({});
  const isDisabled = task.isBusy || (task.isResting && Object.keys(edits).length === 0);
  const onClick = (event: MouseEvent): void => {
    if (isDisabled || isSecondClick(event)) event.preventDefault(); // Enter in a field clicks too
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    const read = props.isEditing ? changedValues : filledValues;
    task.run(
      () => props.submit(read(props.fields, edits)),
      () => setEdits((now) => editsSince(edits, now)),
    );
  };
  return (
    <form onSubmit={onSubmit}>
      <div class="fields">
        <Inputs fields={props.fields} edits={edits} setEdits={setEdits} />
      </div>
      <button class="primary" aria-disabled={isDisabled} onClick={onClick}>
        {props.action}
      </button>
      {task.outcome}
    </form>
  );
}

interface FilterProps {
  fields: Field[];
  action?: string;
}

function FilterForm({ fields, action = "Filter" }: FilterProps): JSX.Element {
  const [edits, setEdits] = useState<Edits>({});
  const current = fields.map((field) => ({ ...field, value: parameter(field.name) }));
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    navigate(withQuery(location.pathname, filledValues(current, edits) as Record<string, string>));
  };
  return (
    <form class="fields filters" role="search" onSubmit={onSubmit}>
      <Inputs fields={current} edits={edits} setEdits={setEdits} />
      <button>{action}</button>
    </form>
  );
}

/** Puts its fields in the address, where the page reads them. */
export function Filters(props: FilterProps): JSX.Element {
  return <FilterForm key={location.search} {...props} />;
}
