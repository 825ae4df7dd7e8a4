import type { JSX } from "preact";
import { withQuery } from "../../api/client";
import type { AuditEntry } from "../../api/types";
import { parameter } from "../../router";
import { deedOf } from "../../ui/audit";
import { Filters } from "../../ui/Form";
import { time } from "../../ui/format";
import { Paged } from "../../ui/Paged";
import { Card, Empty } from "../../ui/parts";

export function AuditAdmin(): JSX.Element {
  const filter = { account: parameter("account"), search: parameter("search") };
  const isFiltered = filter.account !== "" || filter.search !== "";
  return (
    <Card title="Audit trail">
      <Filters
        fields={[
          { name: "account", label: "Who" },
          { name: "search", label: "About", placeholder: "A ladder, a name, a reason" },
        ]}
      />
      <Paged<AuditEntry> path={withQuery("audit", filter)}>
        {(entries) =>
          entries.length === 0 ? (
            <Empty>
              {isFiltered ? "Nothing fits that." : "No admin has changed anything yet."}
            </Empty>
          ) : (
            <ul class="records" aria-label="Audit trail">
              {entries.map((entry) => (
                <li key={entry.id}>
                  <div>
                    <strong>{entry.account}</strong> {deedOf(entry)}.
                    <p class="quiet">{time(entry.created_at)}</p>
                  </div>
                </li>
              ))}
            </ul>
          )
        }
      </Paged>
    </Card>
  );
}
