// What the projector shows at each step.
import type { JSX } from "preact";
import { useMemo, useReducer } from "preact/hooks";
import { get, getAll, withQuery } from "../../api/client";
import { useRead } from "../../api/load";
import type { Bout, Match, Placing, Round, SeededBot, Timeline, Tournament } from "../../api/types";
import { count, label } from "../../ui/format";
import { Await } from "../../ui/parts";
import { Table } from "../../ui/Table";
import { energyAt, type Range } from "../../viewer/model";
import { Player } from "../../viewer/player";
import { Stage } from "../../viewer/Stage";
import { Bracket } from "./Bracket";
import { isLeague, nameOf, titleOfRound, type Props } from "./common";
import { placingColumns } from "./Play";

/** No more can be read from the back of a room. */
const MOST_BOUTS = 4;
const MOST_ROWS = 10;

/** The few bouts around one, and those that their winners go on to. */
function partAround(middle: Bout, bouts: Bout[]): Bout[] {
  const stage = bouts.filter((bout) => bout.stage === middle.stage);
  const round = stage.filter((bout) => bout.round === middle.round);
  const first = Math.floor(round.indexOf(middle) / MOST_BOUTS) * MOST_BOUTS;
  const part = round.slice(first, first + MOST_BOUTS);
  const feeds = (from: Bout, to: Bout): boolean =>
    to.sides.some((side) => side.winner_of === from.bout);
  const earlier =
    part.length * 2 > MOST_BOUTS ? [] : stage.filter((from) => part.some((to) => feeds(from, to)));
  const lastRound = middle.round + (earlier.length > 0 ? 1 : 2);
  for (const bout of stage)
    if (
      bout.round > middle.round &&
      bout.round <= lastRound &&
      part.some((from) => feeds(from, bout))
    )
      part.push(bout);
  return [...earlier, ...part];
}

function hasBracket(tournament: Tournament, bout: Bout): boolean {
  return !isLeague(tournament, bout) && tournament.format !== "melee";
}

/** Whether the overview around one bout serves for another too. */
export function showsBout(
  tournament: Tournament,
  around: Bout,
  bouts: Bout[],
  other: Bout,
): boolean {
  return !hasBracket(tournament, other) || partAround(around, bouts).includes(other);
}

export function Overview(
  props: Props & { bouts: Bout[]; standings: Placing[]; around: Bout; next: Bout },
): JSX.Element {
  const { tournament, bouts, around, next } = props;
  const part = useMemo(() => partAround(around, bouts), [around, bouts]);
  if (hasBracket(tournament, around))
    return (
      <Bracket tournament={tournament} title="Bracket" bouts={part} all={bouts} next={next.bout} />
    );
  const rows = props.standings.slice(0, MOST_ROWS);
  return <Table label="Standings" rows={rows} columns={placingColumns(tournament)} empty="" />;
}

/** So that a long name breaks after its package, and not in mid-word. */
function breakable(name: string): string {
  return name.replace(/\.(?=\D)/g, ".\u200B");
}

function botsOf(bout: Bout): SeededBot[] {
  return bout.sides.flatMap((side) => (side.bot ? [side.bot] : []));
}

export function Entrants({
  tournament,
  bout,
  bouts,
}: Props & { bout: Bout; bouts: Bout[] }): JSX.Element {
  const bots = botsOf(bout);
  return (
    <section>
      <h2>{titleOfRound(tournament, bout, bouts).replace(", if needed", "")}</h2>
      <ul class={bots.length > 2 ? "entrants many" : "entrants"}>
        {bots.map((bot) => (
          <li key={bot.bot_id}>
            <strong>{nameOf(bot, tournament)}</strong>
            {nameOf(bot, tournament) !== label(bot) && bots.length === 2 && (
              <span>{label(bot)}</span>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

interface Deciding {
  match: Match;
  round: number;
  timeline: Timeline;
}

/** The last round that the winner won, of the last match that it won. */
async function readDeciding(key: string): Promise<Deciding> {
  const [winner, ...ids] = key.split(" ").map(Number);
  const isWon = ({ results }: Match | Round): boolean =>
    results?.some((row) => row.bot_id === winner && row.rank === 1) ?? false;
  const lastWon = <Part extends Match | Round>(all: Part[]): Part | undefined =>
    all.filter(isWon).at(-1) ?? all.at(-1);
  const match = lastWon(await Promise.all(ids.map((id) => get<Match>(`matches/${id}`))));
  if (match === undefined) throw new Error("This bout has no match.");
  const round = lastWon(await getAll<Round>(`matches/${match.id}/rounds`))?.round ?? 1;
  return { match, round, timeline: await get(`matches/${match.id}/rounds/${round}/timeline`) };
}

/** However long the round was, the room waits no longer than about this. */
const LONGEST_REPLAY_TURNS = 900;

function Replay({
  tournament,
  bout,
  match,
  round,
  timeline,
}: Props & Deciding & { bout: Bout }): JSX.Element {
  const [, redraw] = useReducer<number, undefined>((number) => number + 1, 0);
  const player = useMemo(() => {
    const path = `matches/${match.id}/rounds/${round}/layers`;
    const made = new Player((range) => get<Range>(withQuery(path, range)), {
      onChange: () => redraw(undefined),
      onEnd: () => made.setPlaying(false),
    });
    made.speed = Math.max(1, timeline.turns / LONGEST_REPLAY_TURNS);
    made.isPlaying = true;
    void made.seek(1);
    return made;
  }, [match.id, round, timeline.turns]);
  return (
    <div class="fight" style={{ "--ratio": match.width / match.height }}>
      <Stage player={player} arena={match} layers={player.stage?.layers ?? []} hidden={new Set()} />
      <ul class={match.entrants.length > 2 ? "many" : ""}>
        {match.entrants.map(({ bot_id: id, seats }) => {
          const bot = botsOf(bout).find((each) => each.bot_id === id);
          const energy = seats.reduce(
            (sum, seat) => sum + energyAt(timeline, seat, player.turn),
            0,
          );
          const transform = `scaleX(${Math.min(1, energy / 100 / seats.length)})`;
          return (
            <li key={id}>
              {bot && breakable(nameOf(bot, tournament))}
              {tournament.sealed && match.entrants.length === 2 && (
                <small>{timeline.seats[seats[0] ?? 0]?.name}</small>
              )}
              <span class="meter">
                <span style={{ background: timeline.seats[seats[0] ?? 0]?.color, transform }} />
              </span>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function DecidingReplay({ tournament, bout }: Props & { bout: Bout }): JSX.Element {
  return (
    <Await what={useRead([bout.winner_id ?? 0, ...bout.match_ids].join(" "), readDeciding, {})}>
      {(deciding) => <Replay tournament={tournament} bout={bout} {...deciding} />}
    </Await>
  );
}

export function Winner({ tournament, bout }: Props & { bout: Bout }): JSX.Element {
  const winner = botsOf(bout).find((bot) => bot.bot_id === bout.winner_id);
  const sides = [...bout.sides].sort((a, b) => Number(b.bot === winner) - Number(a.bot === winner));
  const figures = sides.map((side) => count(side.score)).join(" to ");
  return (
    <section>
      <h2>{winner ? "The winner" : `Bout ${bout.bout}`}</h2>
      <p class="victor">
        {winner ? breakable(nameOf(winner, tournament)) : bout.void ? "Void" : "A draw"}
      </p>
      {bout.sides.length === 2 && !bout.void && (
        <p>{bout.walkover ? "By a walkover" : `${figures} points`}</p>
      )}
    </section>
  );
}

export function Podium({ tournament, standings }: Props & { standings: Placing[] }): JSX.Element {
  return (
    <ol class="podium" aria-label="Podium">
      {[1, 2, 3].map((place) => {
        const rows = standings.filter((row) => row.place === place);
        return (
          rows.length > 0 && (
            <li key={place} data-place={place}>
              {rows.map((row) => (
                <strong key={row.bot_id}>{breakable(nameOf(row, tournament))}</strong>
              ))}
              <span>{place}</span>
            </li>
          )
        );
      })}
    </ol>
  );
}
