// Authors ask for imported names, and admins answer.
import type { JSX } from "preact";
import { send } from "../api/client";
import type { Claim } from "../api/types";
import { parameter } from "../router";
import { useVisitor } from "../session";
import { Action } from "../ui/Action";
import type { Values } from "../ui/fields";
import { Form } from "../ui/Form";
import { time } from "../ui/format";
import { Paged } from "../ui/Paged";
import { Badge, Card, Empty, Heading } from "../ui/parts";

function ClaimItem({ claim }: { claim: Claim }): JSX.Element {
  const { isAdmin } = useVisitor();
  const path = `claims/${claim.id}`;
  return (
    <li>
      <div>
        <strong>{claim.account}</strong> asks for{" "}
        {claim.package === null ? "the name" : "the package"}{" "}
        <strong>{claim.package ?? claim.name}</strong> <Badge state={claim.state} />
        {claim.package !== null && claim.names.length > 0 && <p>{claim.names.join(", ")}</p>}
        <p class="quiet">
          {time(claim.created_at)} {claim.note !== "" && `· “${claim.note}”`}
        </p>
      </div>
      {isAdmin && claim.state === "pending" && (
        <div class="actions">
          <Action method="POST" path={`${path}/approve`}>
            Approve
          </Action>
          <Action method="POST" path={`${path}/refuse`}>
            Refuse
          </Action>
        </div>
      )}
    </li>
  );
}

export function ClaimList(): JSX.Element {
  return (
    <Card title="Claims">
      <Paged<Claim> path="claims">
        {(claims) =>
          claims.length === 0 ? (
            <Empty>There are no claims.</Empty>
          ) : (
            <ul class="records">
              {claims.map((claim) => (
                <ClaimItem key={claim.id} claim={claim} />
              ))}
            </ul>
          )
        }
      </Paged>
    </Card>
  );
}

async function ask({ name, note }: Values): Promise<string> {
  const wanted = String(name);
  const subject = wanted.endsWith(".*") ? { package: wanted.slice(0, -2) } : { name: wanted };
  await send("POST", "claims", { ...subject, note });
  return "Asked. An admin will decide.";
}

export function ClaimsPage(): JSX.Element {
  return (
    <>
      <Heading
        title="Claim your bots"
        about="An admin holds the names that were imported. Once one is yours, you can enter new versions."
      />
      <Card title="Ask for a name">
        <Form
          action="Ask"
          submit={ask}
          fields={[
            {
              name: "name",
              label: "Name, or package.*",
              required: true,
              value: parameter("name"),
            },
            { name: "note", label: "How an admin can check" },
          ]}
        />
      </Card>
      <ClaimList />
    </>
  );
}
