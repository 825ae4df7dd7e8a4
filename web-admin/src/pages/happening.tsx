// What is happening on a ladder: who moved, its news, and a close match.
import type { JSX } from "preact";
import { API, withQuery, type Page } from "../api/client";
import { ofLadder, useOne, type Loaded } from "../api/load";
import type { Match, News, RankChange } from "../api/types";
import { count, time } from "../ui/format";
import { titleOf } from "../ui/matchNames";
import { Await, BotLink, Card } from "../ui/parts";
import { numbers, Table, type Column } from "../ui/Table";
import { Showcase } from "../viewer/Showcase";

interface Props {
  slug: string;
}

function changeOf({ rank, earlier_rank: earlier }: RankChange): string {
  if (earlier === null) return "New";
  return earlier > rank ? `Up ${earlier - rank}` : `Down ${rank - earlier}`;
}

export function Movers({ slug }: Props): JSX.Element {
  const movers = useOne<Page<RankChange>>(`ladders/${slug}/movers?limit=4`, ofLadder(slug));
  const news = useOne<Page<News>>(`ladders/${slug}/news?limit=4`, ofLadder(slug));
  const columns: Column<RankChange>[] = [
    numbers("Rank", "rank", count, { sortBy: undefined }),
    {
      title: "Bot",
      kind: "main",
      cell: (row) => <BotLink bot={row} href={`/ladders/${slug}/bots/${row.bot_id}`} />,
    },
    { title: "In a day", cell: changeOf },
  ];
  const feed = (
    <a class="button" href={`${API}/ladders/${slug}/feed.atom`}>
      Feed
    </a>
  );
  const moved = movers.value?.items ?? [];
  return (
    <Card title="Who moved" aside={feed}>
      {moved.length > 0 && <Table label="Who moved" rows={moved} columns={columns} empty="" />}
      <Await what={news}>
        {({ items }) =>
          items.length + moved.length === 0 ? (
            <p class="quiet">Nobody has moved lately.</p>
          ) : (
            <ul class="records">
              {items.map(({ id, text, timestamp, data }) => (
                <li key={id}>
                  <a href={`/ladders/${slug}/bots/${data.bot.bot_id}`}>{text}</a>
                  <span class="quiet">{time(timestamp)}</span>
                </li>
              ))}
            </ul>
          )
        }
      </Await>
    </Card>
  );
}

/** The winner's lead over the second, as a part of their scores. A match of idlers is not close. */
function marginOf({ results }: Match): number {
  const [first = 0, second = 0] = (results ?? []).map((row) => row.score).sort((a, b) => b - a);
  return second === 0 ? 1 : (first - second) / (first + second);
}

/** It is chosen once, so that it does not change while someone watches. */
export function CloseMatch({ slug }: Props): JSX.Element | null {
  const latest: Loaded<Page<Match>> = useOne(
    withQuery("matches", { ladder: slug, state: "finished", limit: 30 }),
    {
      on: (news) =>
        news.ladder === slug && news.state === "finished" && !latest.value?.items.length,
    },
  );
  const [match] = (latest.value?.items ?? [])
    .filter((each) => !each.pruned && !each.void)
    .sort((a, b) => marginOf(a) - marginOf(b));
  if (match === undefined) return null;
  return (
    <Card title="A close match">
      <a href={`/matches/${match.id}`}>{titleOf(match)}</a>
      <Showcase key={match.id} match={match} />
    </Card>
  );
}
