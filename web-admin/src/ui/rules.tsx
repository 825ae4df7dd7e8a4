// Which rules a contest is played under: as a form asks it, and as a list shows it.
import type { Field } from "./fields";
import type { Settings } from "./format";
import type { Column } from "./Table";

export const RULES_FIELD: Field = {
  name: "rules",
  label: "Rules",
  choices: ["", "classic", "tank-royale"],
  placeholder: "The bots' own",
};

export const RULES_COLUMN: Column<Settings> = {
  title: "Rules",
  cell: ({ rules }) => (
    <span class="quiet">
      {rules === null && "–"}
      {rules === "classic" && "Classic"}
      {rules === "tank-royale" && (
        <>
          <span class="minor">Tank </span>Royale
        </>
      )}
    </span>
  ),
};
