import type { JSX } from "preact";
import { API, withQuery } from "../api/client";
import { useAll, useOne, type Loaded } from "../api/load";
import type { Bot, Ladder } from "../api/types";
import { navigate, parameter } from "../router";
import { useVisitor } from "../session";
import { Action } from "../ui/Action";
import { EnterLadder } from "../ui/EnterForm";
import { Filters } from "../ui/Form";
import { count, label, time } from "../ui/format";
import { Memories } from "../ui/Memories";
import { Paged } from "../ui/Paged";
import { Await, Badge, BotLink, Card, Facts, Heading } from "../ui/parts";
import { Audience, PrivacyForm } from "../ui/Privacy";
import { Table, type Column } from "../ui/Table";
import { FailureBadge, Verdict } from "../ui/Trial";
import { Pairings } from "./entrant";
import { MatchList } from "./matches";
import { Progress } from "./progress";

const COLUMNS: Column<Bot>[] = [
  {
    title: "Bot",
    kind: "main",
    cell: (bot) => (
      <>
        <BotLink bot={{ ...bot, bot_id: bot.id }} /> {bot.private && <Badge state="private" />}{" "}
        <FailureBadge trial={bot.trial} />
      </>
    ),
  },
  { title: "Kind", kind: "minor", cell: (bot) => (bot.team ? `${bot.kind} team` : bot.kind) },
  { title: "Class", kind: "minor", cell: (bot) => bot.weight_class },
  { title: "Owner", cell: (bot) => bot.owner },
  {
    title: "Added",
    kind: "minor",
    cell: (bot) => <span class="quiet">{time(bot.created_at)}</span>,
  },
];

export function BotsPage(): JSX.Element {
  const search = parameter("search");
  const empty = search === "" ? "No bots here yet." : `There is no such bot as “${search}”.`;
  return (
    <>
      <Heading title="Bots" />
      <div class="card">
        <Filters
          fields={[
            { name: "search", label: "Name" },
            { name: "owner", label: "Owner" },
          ]}
        />
        <Paged<Bot> path={withQuery("bots", { search, owner: parameter("owner") })}>
          {(bots) => <Table label="Bots" rows={bots} columns={COLUMNS} empty={empty} />}
        </Paged>
      </div>
    </>
  );
}

export function useBot(id: string | number): Loaded<Bot> {
  return useOne<Bot>(`bots/${id}`, {
    poll: ({ trial }) => trial?.state === "queued" || trial?.state === "running",
  });
}

function Privacy({ bot }: { bot: Bot }): JSX.Element {
  return (
    <Card
      title="Privacy"
      aside={
        <Action
          method="DELETE"
          path={`bots/${bot.id}`}
          confirm={`Delete ${label(bot)} for good?`}
          then={() => navigate("/bots")}
        >
          Delete
        </Action>
      }
    >
      <Audience bot={bot} />
      <PrivacyForm bot={bot} />
    </Card>
  );
}

function Details({ bot }: { bot: Bot }): JSX.Element {
  const isWebLink = /^https?:\/\//i.test(bot.webpage);
  return (
    <div class="card">
      {bot.description !== "" && <p class="prose">{bot.description}</p>}
      <Facts
        of={{
          Kind: bot.online === null ? bot.kind : `remote, ${bot.online ? "online" : "offline"}`,
          Author: bot.author || "–",
          "Code size":
            bot.code_size === null ? "–" : `${count(bot.code_size)}, ${bot.weight_class ?? ""}`,
          "Web page": isWebLink ? (
            <a href={bot.webpage} rel="nofollow noopener noreferrer ugc">
              {bot.webpage}
            </a>
          ) : (
            bot.webpage || "–"
          ),
        }}
      />
      <Verdict bot={bot} />
    </div>
  );
}

export function BotPage({ id }: { id: string }): JSX.Element {
  const { account, mayTouch } = useVisitor();
  const ladders = useAll<Ladder>(`ladders?bot=${id}`).value ?? [];
  const mainLadder = ladders.find((ladder) => ladder.parent === null);
  return (
    <Await what={useBot(id)}>
      {(bot) => (
        <>
          <Heading
            title={label(bot)}
            state={bot.private ? "private" : undefined}
            about={`Added by ${bot.owner}, ${time(bot.created_at)}`}
          >
            {ladders.map(({ slug, title }) => (
              <a key={slug} class="button" href={`/ladders/${slug}/bots/${id}`}>
                On {title}
              </a>
            ))}
            {!bot.private && (
              <a class="button" href={`${API}/bots/${id}/feed.atom`}>
                Feed
              </a>
            )}
            {bot.sha256 !== null && (bot.public_file || mayTouch(bot.owner)) && (
              <a class="button" href={`${API}/bots/${id}/file`}>
                Download
              </a>
            )}
            {bot.kind === "classic" &&
              account !== null &&
              (bot.public_file || mayTouch(bot.owner)) && (
                <a class="button" href={`/editor/${id}`}>
                  Edit its source
                </a>
              )}
          </Heading>
          <Details bot={bot} />
          {mainLadder && <Progress slug={mainLadder.slug} botId={bot.id} />}
          {mayTouch(bot.owner) && <Privacy bot={bot} />}
          {mayTouch(bot.owner) && <Memories botId={bot.id} />}
          {mayTouch(bot.owner) && <EnterLadder bot={bot} />}
          <Card title="Versions">
            <Paged<Bot> path={withQuery("bots", { name: bot.name })} limit={10}>
              {(bots) => <Table label="Versions" rows={bots} columns={COLUMNS} empty="" />}
            </Paged>
          </Card>
          <Card title="Matches">
            <MatchList filter={{ bot: id }} limit={10} />
          </Card>
          {ladders
            .filter((ladder) => ladder.parent === null)
            .map(({ slug, title }) => (
              <Pairings key={slug} slug={slug} botId={bot.id} title={`Pairings on ${title}`} />
            ))}
        </>
      )}
    </Await>
  );
}
