// Playing a match again: the controls on its page, and what a rerun found.
import type { JSX } from "preact";
import { send } from "../api/client";
import { useOne } from "../api/load";
import type { Match, Tournament } from "../api/types";
import { navigate } from "../router";
import { useVisitor } from "../session";
import { Action } from "../ui/Action";
import type { Field, Values } from "../ui/fields";
import { Form } from "../ui/Form";
import { label } from "../ui/format";
import { Card } from "../ui/parts";

/** A sealed tournament's bots cannot be played outside it, but by an admin. */
export function useMayRerun(match: Match | undefined): boolean {
  const { account, isAdmin } = useVisitor();
  const slug = account === null || isAdmin ? null : (match?.tournament ?? null);
  const tournament = useOne<Tournament>(slug === null ? null : `tournaments/${slug}`).value;
  const isOpen = slug === null || tournament?.sealed === false;
  return account !== null && isOpen && match?.state === "finished" && match.arena === null;
}

function open(match: Match): void {
  navigate(`/matches/${match.id}`);
}

export function RerunButton({ match }: { match: Match }): JSX.Element {
  return (
    <Action method="POST" path={`matches/${match.id}/rerun`} body={{ debug: true }} then={open}>
      Play again with drawings
    </Action>
  );
}

export function RerunWithVersion({ match }: { match: Match }): JSX.Element {
  const choices = match.entrants.map((entrant) => `${entrant.seats[0] ?? 0}: ${label(entrant)}`);
  const { account } = useVisitor();
  const own = choices[match.entrants.findIndex((entrant) => entrant.owner === account?.name)];
  const fields: Field[] = [
    { name: "seat", label: "In place of", choices, value: own },
    { name: "bot", label: "Version", type: "bot", required: true },
    { name: "debug", label: "Record debug drawing", type: "checkbox", value: true },
  ];
  const submit = async (values: Values): Promise<null> => {
    const body = { ...values, seat: parseInt(String(values.seat)) };
    open(await send<Match>("POST", `matches/${match.id}/rerun`, body));
    return null;
  };
  return (
    <Card title="Play it again with another version">
      <p class="quiet">It has the same seeds, so it shows the turn at which the two part ways.</p>
      <Form fields={fields} action="Play it again" submit={submit} />
    </Card>
  );
}

export function RerunFinding({ match }: { match: Match }): JSX.Element | null {
  if (match.rerun_of === null) return null;
  const first = <a href={`/matches/${match.rerun_of}`}>match {match.rerun_of}</a>;
  const place = match.first_difference;
  if (place === null)
    return (
      <p class="card" role="status">
        This plays {first} again. {match.reproduced && <strong>It went the same way.</strong>}
      </p>
    );
  const query = `?round=${place.round}&turn=${place.turn ?? 1}`;
  return (
    <p class="card" role="status">
      <strong>
        It parts from {first} in round {place.round}
        {place.turn !== null && `, at turn ${place.turn}`}.
      </strong>{" "}
      See that moment <a href={query}>here</a>, or{" "}
      <a href={`/matches/${match.rerun_of}${query}`}>in the first match</a>.
    </p>
  );
}
