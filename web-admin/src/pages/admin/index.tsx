import type { JSX } from "preact";
import { useVisitor } from "../../session";
import { sentence } from "../../ui/format";
import { Empty, Heading } from "../../ui/parts";
import { ClaimList } from "../claims";
import { AccountsAdmin } from "./accounts";
import { AuditAdmin } from "./audit";
import { NewTournament } from "../tournament/Settings";
import { LaddersAdmin } from "./ladders";
import { ArenasAdmin, QueueAdmin } from "./operations";
import { VoidingAdmin } from "./voidings";
import { WebhooksAdmin } from "./webhooks";

const SECTIONS = new Map(
  Object.entries({
    queue: QueueAdmin,
    ladders: LaddersAdmin,
    tournaments: NewTournament,
    accounts: AccountsAdmin,
    claims: ClaimList,
    arenas: ArenasAdmin,
    webhooks: WebhooksAdmin,
    voiding: VoidingAdmin,
    audit: AuditAdmin,
  }),
);

export function AdminPage({ section = "queue" }: { section?: string }): JSX.Element {
  const Section = SECTIONS.get(section) ?? QueueAdmin;
  if (!useVisitor().isAdmin)
    return (
      <>
        <Heading title="Admin" />
        <Empty>This is for admins only.</Empty>
      </>
    );
  return (
    <>
      <Heading title="Admin" />
      <nav class="tabs" aria-label="Admin">
        {[...SECTIONS.keys()].map((name) => (
          <a
            key={name}
            href={`/admin/${name}`}
            aria-current={name === section ? "page" : undefined}
          >
            {sentence(name)}
          </a>
        ))}
      </nav>
      <Section />
    </>
  );
}
