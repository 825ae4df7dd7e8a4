// The API's reference, made from its OpenAPI document.
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { API } from "../api/client";
import { useRead } from "../api/load";
import { sentence } from "../ui/format";
import { Await, Badge, Card, Heading } from "../ui/parts";

/** As much of a schema, a parameter, a body or a response as is shown. */
interface Part {
  $ref?: string;
  name?: string;
  in?: string;
  description?: string;
  type?: string | string[];
  enum?: unknown[];
  required?: string[] | boolean;
  properties?: Record<string, Part>;
  items?: Part;
  anyOf?: Part[];
  allOf?: Part[];
  schema?: Part;
  content?: Record<string, Part>;
}

interface Operation {
  tags: string[];
  summary: string;
  description?: string;
  security?: object[];
  "x-role"?: string;
  parameters?: Part[];
  requestBody?: Part;
  responses: Record<string, Part>;
}

interface Document {
  info: { description: string };
  tags: { name: string }[];
  paths: Record<string, Record<string, Operation>>;
  components: Record<string, Record<string, Part>>;
}

const MAX_DEPTH = 4;

function resolved(api: Document, part: Part): Part {
  const [, , group = "", name = ""] = part.$ref?.split("/") ?? [];
  return { ...api.components[group]?.[name], ...part };
}

function prose(text = ""): ComponentChildren {
  return text
    .split("`")
    .map((piece, index) => (index % 2 === 1 ? <code key={index}>{piece}</code> : piece));
}

function typeOf(api: Document, part: Part): string {
  const { enum: values, items, anyOf, type, $ref } = resolved(api, part);
  if (values) return values.map(String).join(" | ");
  if (items) return `list of ${typeOf(api, items)}`;
  return (anyOf?.map((each) => typeOf(api, each)) ?? [type ?? $ref ?? "any"].flat()).join(" or ");
}

function Fields({
  api,
  schema,
  depth = 0,
}: {
  api: Document;
  schema: Part;
  depth?: number;
}): JSX.Element | null {
  const { properties, items, anyOf, allOf, $ref } = resolved(api, schema);
  const inner = items ?? anyOf?.[0] ?? allOf?.[0];
  if ($ref?.endsWith(".json"))
    return (
      <p>
        <a href={`${API}/${$ref}`}>{$ref}</a>
      </p>
    );
  if (inner) return <Fields api={api} schema={inner} depth={depth} />;
  if (!properties || depth === MAX_DEPTH) return null;
  return (
    <ul class="schema">
      {Object.entries(properties).map(([name, field]) => (
        <li key={name}>
          <code>{name}</code> <span class="quiet">{typeOf(api, field)}</span>{" "}
          {prose(resolved(api, field).description)}
          <Fields api={api} schema={field} depth={depth + 1} />
        </li>
      ))}
    </ul>
  );
}

function Content({ api, title, part }: { api: Document; title: string; part: Part }): JSX.Element {
  const { content = {}, description } = resolved(api, part);
  return (
    <>
      <h3>
        {title} <span class="quiet">{Object.keys(content).join(", ")}</span>
      </h3>
      {description !== undefined && <p>{prose(description)}</p>}
      <Fields api={api} schema={content["application/json"]?.schema ?? {}} />
    </>
  );
}

function Route({
  api,
  method,
  path,
  operation,
}: {
  api: Document;
  method: string;
  path: string;
  operation: Operation;
}): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const parameters = (operation.parameters ?? []).map((each) => resolved(api, each));
  const properties = Object.fromEntries(
    parameters.map(({ name = "", schema, description }) => [name, { ...schema, description }]),
  );
  return (
    <details class="route" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>
          <b>{method.toUpperCase()}</b> {path}
        </code>{" "}
        <span class="quiet">{operation.summary}</span>{" "}
        {operation.security && <Badge state={operation["x-role"] ?? "token"} />}
      </summary>
      {isOpen && (
        <div>
          {operation.description !== undefined && <p>{prose(operation.description)}</p>}
          {parameters.length > 0 && (
            <>
              <h3>Parameters</h3>
              <Fields api={api} schema={{ properties }} />
            </>
          )}
          {operation.requestBody && <Content api={api} title="Body" part={operation.requestBody} />}
          {Object.entries(operation.responses)
            .filter(([status]) => status.startsWith("2"))
            .map(([status, part]) => (
              <Content key={status} api={api} title={`Answer ${status}`} part={part} />
            ))}
        </div>
      )}
    </details>
  );
}

async function readDocument(path: string): Promise<Document> {
  return (await (await fetch(path)).json()) as Document;
}

export function DocsPage(): JSX.Element {
  return (
    <>
      <Heading title="The API">
        <a class="button" href={`${API}/openapi.yaml`}>
          openapi.yaml
        </a>
      </Heading>
      <Await what={useRead("/assets/openapi.json", readDocument, {})}>
        {(api) => {
          const routes = Object.entries(api.paths).flatMap(([path, methods]) =>
            Object.entries(methods)
              .filter(([method]) => method !== "parameters")
              .map(([method, operation]) => ({ api, method, path, operation })),
          );
          return (
            <>
              <p class="prose flowing">{prose(api.info.description)}</p>
              {api.tags.map(({ name }) => (
                <Card key={name} title={name === "roborumble" ? "RoboRumble" : sentence(name)}>
                  <div>
                    {routes
                      .filter(({ operation }) => operation.tags.includes(name))
                      .map((route) => (
                        <Route key={route.method + route.path} {...route} />
                      ))}
                  </div>
                </Card>
              ))}
            </>
          );
        }}
      </Await>
    </>
  );
}
