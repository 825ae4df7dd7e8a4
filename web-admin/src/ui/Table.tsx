import type { ComponentChildren, JSX, RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Empty } from "./parts";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  /** With this the column can be sorted. */
  sortBy?: (row: Row) => number | string | null;
  /** A "main" column takes the room that is left; a "minor" one is dropped on a phone. */
  kind?: "main" | "number" | "number minor" | "minor";
  hint?: string;
}

interface Props<Row> {
  label: string;
  rows: Row[];
  columns: Column<Row>[];
  empty: ComponentChildren;
}

const ROW_HEIGHT = 40; // as in the style sheet
const FEW_ROWS = 200;
const STEP = 10;

/** Of a long table, only the rows near the screen are in the page. */
function useWindow(body: RefObject<HTMLElement>, total: number): [number, number] {
  const [first, setFirst] = useState(0);
  useLayoutEffect(() => {
    if (total <= FEW_ROWS) return;
    const update = (): void => {
      const above = -(body.current?.getBoundingClientRect().top ?? 0) / ROW_HEIGHT;
      setFirst(Math.max(0, Math.min(total, Math.floor(above / STEP) * STEP) - STEP));
    };
    update();
    addEventListener("scroll", update, { passive: true });
    return () => removeEventListener("scroll", update);
  }, [body, total]);
  const last = Math.min(total, first + Math.ceil(innerHeight / ROW_HEIGHT) + 3 * STEP);
  return total <= FEW_ROWS ? [0, total] : [first, last];
}

function sorted<Row>(rows: Row[], key: Column<Row>["sortBy"], direction: number): Row[] {
  if (key === undefined) return rows;
  return [...rows].sort((one, other) => {
    const [a, b] = [key(one), key(other)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return direction * (typeof a === "string" ? a.localeCompare(String(b)) : a - Number(b));
  });
}

function Spacer({ rows }: { rows: number }): JSX.Element | null {
  return rows > 0 ? <tr aria-hidden="true" style={{ height: `${rows * ROW_HEIGHT}px` }} /> : null;
}

export function Table<Row>({ label, rows, columns, empty }: Props<Row>): JSX.Element {
  const [order, setOrder] = useState({ index: -1, direction: 1 });
  const key = columns[order.index]?.sortBy;
  const shown = useMemo(() => sorted(rows, key, order.direction), [rows, key, order.direction]);
  const body = useRef<HTMLTableSectionElement>(null);
  const [first, last] = useWindow(body, rows.length);
  if (rows.length === 0) return <Empty>{empty}</Empty>;

  const sort = (index: number): void => {
    const usual = index > 0 && columns[index]?.kind?.startsWith("number") ? -1 : 1;
    setOrder({ index, direction: order.index === index ? -order.direction : usual });
  };
  const direction = order.direction > 0 ? "ascending" : "descending";
  return (
    <div class="table" tabIndex={0} role="group" aria-label={label}>
      <table aria-label={label} aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            {columns.map((column, index) => (
              <th
                key={index}
                class={column.kind}
                title={column.hint}
                aria-sort={order.index === index ? direction : undefined}
              >
                {column.sortBy ? (
                  <button onClick={() => sort(index)}>{column.title}</button>
                ) : (
                  column.title
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody ref={body}>
          <Spacer rows={first} />
          {shown.slice(first, last).map((row, offset) => (
            <tr key={first + offset} aria-rowindex={first + offset + 2}>
              {columns.map((column, index) => (
                <td key={index} class={column.kind}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
          <Spacer rows={rows.length - last} />
        </tbody>
      </table>
    </div>
  );
}

type NumberField<Row> = {
  [Key in keyof Row]: Row[Key] extends number | null ? Key : never;
}[keyof Row];

/** A column that shows a number of each row, and sorts by it. */
export function numbers<Row>(
  title: string,
  field: NumberField<Row>,
  show: (value: number) => string,
  more: Partial<Column<Row>> = {},
): Column<Row> {
  const read = (row: Row): number | null => row[field] as number | null;
  const cell = (row: Row): string => {
    const value = read(row);
    return value === null ? "–" : show(value);
  };
  return { title, kind: "number", sortBy: read, cell, ...more };
}

export const MINOR = { kind: "number minor" } as const;
