// What a form's fields hold, and which of that is sent. It knows nothing of the page.

export interface Field {
  name: string;
  label: string;
  /** "bot" and "bots" are chosen by search. They hold their picks as JSON, and give ids. */
  type?: "number" | "checkbox" | "password" | "datetime-local" | "bot" | "bots";
  choices?: string[];
  /** What it holds until it is edited. */
  value?: string | number | boolean;
  placeholder?: string;
  required?: boolean;
  autocomplete?: string;
  /** The id of a datalist. */
  suggestions?: string;
}

/** What a control holds: a checkbox's state, or any other's text. */
export type Content = string | boolean;

/** By name, the fields that the user has made differ from their `value`. */
export type Edits = Readonly<Record<string, Content>>;

export type Values = Record<string, string | number | boolean | number[] | null>;

export interface Pick {
  id: number;
  label: string;
}

export function picksIn(content: string): Pick[] {
  return content === "" ? [] : (JSON.parse(content) as Pick[]);
}

function unedited({ type, value, choices }: Field): Content {
  return type === "checkbox" ? value === true : String(value ?? choices?.[0] ?? "");
}

export function contentOf(field: Field, edits: Edits): Content {
  return edits[field.name] ?? unedited(field);
}

/** A field that is put back as it was is no longer edited, and follows its `value` again. */
export function withEdit(edits: Edits, field: Field, content: Content): Edits {
  const others = Object.entries(edits).filter(([name]) => name !== field.name);
  const own = content === unedited(field) ? {} : { [field.name]: content };
  return { ...Object.fromEntries(others), ...own };
}

/** What is left once `sent` has been accepted: only what was typed while it was under way. */
export function editsSince(sent: Edits, edits: Edits): Edits {
  return Object.fromEntries(Object.entries(edits).filter(([name, now]) => now !== sent[name]));
}

function valueOf({ type, label, required }: Field, content: Content): Values[string] {
  if (typeof content === "boolean" || type === "password") return content;
  const text = content.trim();
  const isSearch = type === "bot" || type === "bots";
  if (text === "" && required && isSearch)
    throw new Error(`For “${label}”, search for a bot and choose it.`);
  if (text === "" && required) throw new Error(`“${label}” needs more than spaces.`);
  if (type === undefined) return text;
  if (text === "") return null;
  if (type === "number") return Number(text);
  if (type === "datetime-local") return new Date(text).toISOString();
  const ids = picksIn(text).map((pick) => pick.id);
  return type === "bots" ? ids : (ids[0] ?? null);
}

/** For something new. What is empty or unticked is left out, for the server to decide. */
export function filledValues(fields: Field[], edits: Edits): Values {
  const all = fields.map((field) => [field.name, valueOf(field, contentOf(field, edits))] as const);
  return Object.fromEntries(
    all.filter(([, value]) => value !== "" && value !== null && value !== false),
  );
}

/** For something that exists. What was not edited is left out, as another may have changed it. */
export function changedValues(fields: Field[], edits: Edits): Values {
  const changed = fields.filter((field) => contentOf(field, edits) !== unedited(field));
  if (changed.length === 0) throw new Error("You have changed nothing.");
  return Object.fromEntries(
    changed.map((field) => [field.name, valueOf(field, contentOf(field, edits))]),
  );
}
