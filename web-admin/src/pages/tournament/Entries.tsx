// An entrant's side of a tournament: handing in, and practice.
import type { JSX } from "preact";
import { send, withQuery, type Page } from "../../api/client";
import { useAll, useOne } from "../../api/load";
import type { Bot, Match, TournamentEntry } from "../../api/types";
import { navigate } from "../../router";
import { useVisitor } from "../../session";
import { Action } from "../../ui/Action";
import { EnterForm } from "../../ui/EnterForm";
import type { Field, Values } from "../../ui/fields";
import { Form } from "../../ui/Form";
import { count, label, time } from "../../ui/format";
import { Await, Badge, BotLink, Card } from "../../ui/parts";
import { Table, type Column } from "../../ui/Table";
import { failureOf, Verdict } from "../../ui/Trial";
import { useBot } from "../bots";
import { Upload } from "../upload";
import { EntrantName, nameOf, ofTournament, useRuns, type Props } from "./common";

function useEntries({ tournament: { slug } }: Props): ReturnType<typeof useAll<TournamentEntry>> {
  return useAll<TournamentEntry>(`tournaments/${slug}/entries`, ofTournament(slug));
}

export function Entries({ tournament }: Props): JSX.Element {
  const { mayTouch } = useVisitor();
  const runs = useRuns(tournament);
  const columns: Column<TournamentEntry>[] = [
    {
      title: tournament.sealed ? "Entrant" : "Bot",
      kind: "main",
      cell: (row) => (
        <>
          <EntrantName entrant={row} tournament={tournament} />{" "}
          {row.on_trial && <Badge state="on_trial" />}
        </>
      ),
    },
    {
      title: tournament.sealed ? "Account" : "Owner",
      cell: (row) => (
        <>
          {row.owner}{" "}
          {(runs || mayTouch(row.owner)) && (
            <Action
              method="DELETE"
              path={`tournaments/${tournament.slug}/entries/${row.bot_id}`}
              confirm={`Withdraw ${nameOf(row, tournament)}? It loses its place in the order of entry.`}
            >
              Withdraw
            </Action>
          )}
        </>
      ),
    },
  ];
  return (
    <Card title="Entries">
      <Await what={useEntries({ tournament })}>
        {(rows) => (
          <Table label="Entries" rows={rows} columns={columns} empty="Nobody has entered yet." />
        )}
      </Await>
    </Card>
  );
}

function OwnEntry({ id }: { id: number }): JSX.Element {
  return (
    <Await what={useBot(id)}>
      {(bot) => (
        <>
          <p>
            You have entered <BotLink bot={{ ...bot, bot_id: id }} />.
          </p>
          <Verdict bot={bot} />
        </>
      )}
    </Await>
  );
}

/** A failed trial undoes an entry. Its author must still learn why, and may insist. */
function NoEntry({ tournament }: Props): JSX.Element {
  const query = withQuery("bots", { owner: useVisitor().account?.name, limit: 1 });
  const latest = useOne<Page<Bot>>(query, ofTournament(tournament.slug)).value?.items[0];
  if (latest === undefined || !failureOf(latest.trial))
    return <p class="quiet">You have no entry.</p>;
  return (
    <>
      <p>
        You have no entry. Your last upload was <BotLink bot={{ ...latest, bot_id: latest.id }} />.
      </p>
      <Verdict bot={latest} />
      <div class="actions">
        <Action
          method="POST"
          path={`tournaments/${tournament.slug}/entries`}
          body={{ bot: latest.id, force: true }}
        >
          Enter it all the same
        </Action>
      </div>
    </>
  );
}

export function OwnEntries({ tournament }: Props): JSX.Element {
  const { account } = useVisitor();
  return (
    <Card title="Your entry">
      <Await what={useEntries({ tournament })}>
        {(entries) => {
          const own = entries.filter((entry) => entry.owner === account?.name);
          if (own.length === 0) return <NoEntry tournament={tournament} />;
          return own.map((entry) => <OwnEntry key={entry.bot_id} id={entry.bot_id} />);
        }}
      </Await>
    </Card>
  );
}

function termsOf({ tournament }: Props): string {
  const { deadline, entries_per_account: limit } = tournament;
  if (tournament.may_hand_in_late) return "You may hand in late, once.";
  const pinned = deadline === null ? "when the organiser starts it" : `on ${time(deadline)}`;
  const replacing =
    limit === null
      ? "a new version takes the place of your old one"
      : `you may have ${count(limit, "bot")} in it, and a further hand-in replaces your last`;
  return `Entries are pinned ${pinned}. Until then ${replacing}.`;
}

export function HandIn({ tournament }: Props): JSX.Element {
  const path = `tournaments/${tournament.slug}/entries`;
  if (!tournament.sealed) return <EnterForm path={path}>{termsOf({ tournament })}</EnterForm>;
  const purpose = {
    title: "Hand in",
    about: `${termsOf({ tournament })} Only you, the organiser and the admins can see its code.`,
    then: (bot: number) => send("POST", path, { bot }),
  };
  return <Upload purpose={purpose} />;
}

export function Practice({ tournament }: Props): JSX.Element {
  const owner = useVisitor().account?.name;
  const own = useOne<Page<Bot>>(withQuery("bots", { owner, limit: 20 })).value?.items ?? [];
  const references = tournament.reference_bots;
  const fields: Field[] = [
    { name: "bot", label: "Your bot", choices: own.map(label) },
    { name: "reference", label: "Against", choices: references.map(label) },
  ];
  const submit = async (values: Values): Promise<null> => {
    const match = await send<Match>("POST", `tournaments/${tournament.slug}/practice`, {
      bot: own.find((bot) => label(bot) === values.bot)?.id,
      reference: references.find((bot) => label(bot) === values.reference)?.bot_id,
      debug: true,
    });
    navigate(`/matches/${match.id}`);
    return null;
  };
  return (
    <Card title="Practice">
      <p class="quiet">
        These matches are private, and do not count. To try a bot that you have not handed in,{" "}
        <a href="/play">upload it</a> with “Keep it private”.
      </p>
      {own.length > 0 && <Form fields={fields} action="Practise" submit={submit} />}
    </Card>
  );
}
