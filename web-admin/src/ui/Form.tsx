import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf, send, withQuery } from "../api/client";
import { reloadAll } from "../api/load";
import { navigate, parameter } from "../router";
import { Problem } from "./parts";

export interface Field {
  name: string;
  label: string;
  /** "list" is names with commas between. */
  type?: "number" | "checkbox" | "password" | "datetime-local" | "list";
  choices?: string[];
  value?: string | number | boolean;
  placeholder?: string;
  required?: boolean;
  autocomplete?: string;
  /** The id of a datalist. */
  suggestions?: string;
}

export type Values = Record<string, string | number | boolean | string[]>;

/** A field that is left empty is left out. */
function valuesOf(form: HTMLFormElement, fields: Field[]): Values {
  const data = new FormData(form);
  const values: Values = {};
  for (const { name, type } of fields) {
    const text = (data.get(name) as string | null) ?? "";
    if (type === "checkbox") values[name] = data.has(name);
    else if (text.trim() === "") continue;
    else if (type === "number") values[name] = Number(text);
    else if (type === "datetime-local") values[name] = new Date(text).toISOString();
    else if (type === "list")
      values[name] = text
        .split(",")
        .map((part) => part.trim())
        .filter(Boolean);
    else values[name] = type === "password" ? text : text.trim();
  }
  return values;
}

function Input({ field }: { field: Field }): JSX.Element {
  const { name, label, type, choices, value } = field;
  if (type === "checkbox") {
    return (
      <label class="check">
        <input type="checkbox" name={name} defaultChecked={value === true} /> {label}
      </label>
    );
  }
  return (
    <label class={type === "list" ? "wide" : undefined}>
      <span>{label}</span>
      {choices ? (
        <select name={name} required={field.required} aria-label={label}>
          {choices.map((choice) => (
            <option
              key={choice}
              value={choice}
              ref={(option) => {
                if (option) option.defaultSelected = choice === value;
              }}
            >
              {choice === "" ? (field.placeholder ?? "Any") : choice}
            </option>
          ))}
        </select>
      ) : (
        <input
          name={name}
          type={type === "list" ? "text" : type}
          step="any"
          defaultValue={String(value ?? "")}
          placeholder={field.placeholder}
          required={field.required}
          autocomplete={field.autocomplete ?? "off"}
          list={field.suggestions}
        />
      )}
    </label>
  );
}

interface Task {
  isBusy: boolean;
  outcome: ComponentChildren;
  run: (work: () => Promise<ComponentChildren>) => void;
}

/** Runs one change at a time, and keeps what it has to say: its own words, or why it failed. */
export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, "run">>({ isBusy: false, outcome: null });
  const run = (work: () => Promise<ComponentChildren>): void => {
    setState({ isBusy: true, outcome: null });
    work().then(
      (said) => {
        setState({
          isBusy: false,
          outcome: said && (
            <div class="done" role="status">
              {said}
            </div>
          ),
        });
        reloadAll();
      },
      (error) => setState({ isBusy: false, outcome: <Problem>{messageOf(error)}</Problem> }),
    );
  };
  return { ...state, run };
}

export function Form(props: {
  fields: Field[];
  action: string;
  submit: (values: Values) => Promise<ComponentChildren>;
}): JSX.Element {
  const task = useTask();
  const onSubmit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const values = valuesOf(event.currentTarget, props.fields);
    task.run(() => props.submit(values));
  };
  return (
    <form onSubmit={onSubmit}>
      <div class="fields">
        {props.fields.map((field) => (
          <Input key={field.name} field={field} />
        ))}
      </div>
      <button class="primary" disabled={task.isBusy}>
        {props.action}
      </button>
      {task.outcome}
    </form>
  );
}

/** Puts its fields in the address, where the page reads them. */
export function Filters({
  fields,
  action = "Filter",
}: {
  fields: Field[];
  action?: string;
}): JSX.Element {
  const onSubmit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    navigate(
      withQuery(location.pathname, valuesOf(event.currentTarget, fields) as Record<string, string>),
    );
  };
  return (
    <form class="fields filters" role="search" onSubmit={onSubmit} key={location.search}>
      {fields.map((field) => (
        <Input key={field.name} field={{ ...field, value: parameter(field.name) }} />
      ))}
      <button>{action}</button>
    </form>
  );
}

/** A button that sends one request. With `confirm` it asks first. */
export function Action(props: {
  method: string;
  path: string;
  body?: object;
  confirm?: string;
  then?: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const task = useTask();
  const onClick = (): void => {
    if (props.confirm === undefined || confirm(props.confirm)) {
      task.run(() => send(props.method, props.path, props.body).then(() => void props.then?.()));
    }
  };
  return (
    <>
      <button disabled={task.isBusy} onClick={onClick}>
        {props.children}
      </button>
      {task.outcome}
    </>
  );
}
