// The list of tanks; and of the one that is followed, its state and its console.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { withQuery, type Page } from "../api/client";
import { useAll, useOne } from "../api/load";
import { isRefusal } from "../api/refusal";
import type { Bot, FrameSchema, Identity, LogEntry, Tank, Timeline } from "../api/types";
import { useVisitor } from "../session";
import { decimal, label } from "../ui/format";
import { Await, BotLink, Facts } from "../ui/parts";
import { energyAt } from "./model";

const CHUNK_TURNS = 200;
const CONSOLE_ENTRIES = 100;

interface Place {
  matchId: number;
  round: number;
  turn: number;
  seat: number;
}

function Inspector({ matchId, round, turn, seat }: Place): JSX.Element {
  const from = turn - ((turn - 1) % CHUNK_TURNS);
  const frames = useOne<Page<FrameSchema>>(
    withQuery(`matches/${matchId}/rounds/${round}/frames`, { from, limit: CHUNK_TURNS }),
  );
  const latest = useRef<Tank>();
  const tank = (latest.current = frames.value?.items[turn - from]?.tanks[seat] ?? latest.current);
  const show = (value?: number, unit = ""): string =>
    value === undefined ? "–" : decimal(value, 1) + unit;
  return (
    <Facts
      of={{
        X: show(tank?.x),
        Y: show(tank?.y),
        Speed: show(tank?.speed),
        Body: show(tank?.direction, "°"),
        Gun: show(tank?.gun_direction, "°"),
        Radar: show(tank?.radar_direction, "°"),
        Energy: show(tank?.energy),
        "Gun heat": show(tank?.gun_heat),
      }}
    />
  );
}

export function Console({ matchId, round, turn, seat }: Place): JSX.Element {
  const log = useAll<LogEntry>(withQuery(`matches/${matchId}/logs`, { round, seat }));
  const box = useRef<HTMLPreElement>(null);
  const sofar = log.value?.filter((entry) => entry.turn <= turn) ?? [];
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [sofar.length]);
  return (
    <Await what={log}>
      {() => (
        <pre ref={box} class="console" role="log" aria-live="off" aria-label="Console" tabIndex={0}>
          {sofar.length === 0 && <span class="quiet">Nothing printed yet.</span>}
          {sofar.slice(-CONSOLE_ENTRIES).map((entry, index) => (
            <div key={index} class={entry.source}>
              <span class="quiet">{entry.turn}</span>
              <span>{entry.text}</span>
            </div>
          ))}
        </pre>
      )}
    </Await>
  );
}

/** The bot may have been hidden since the match, which still names it. */
export function Followed({ entrant, ...place }: Place & { entrant: Identity }): JSX.Element {
  const { mayTouch } = useVisitor();
  const found = useOne<Pick<Bot, "owner" | "public_logs">>(`bots/${entrant.bot_id}`);
  const isHidden = isRefusal(found.error, "not-found");
  const withheld = <p class="quiet">Its console is for its owner.</p>;
  return (
    <>
      <h3>{isHidden ? label(entrant) : <BotLink bot={entrant} />}</h3>
      <Inspector {...place} />
      {isHidden ? (
        withheld
      ) : (
        <Await what={found}>
          {(bot) => (bot.public_logs || mayTouch(bot.owner) ? <Console {...place} /> : withheld)}
        </Await>
      )}
    </>
  );
}

interface ListProps {
  timeline: Timeline;
  turn: number;
  follow: number | null;
  onFollow: (seat: number | null) => void;
}

function Seats({ seats, ...props }: ListProps & { seats: number[] }): JSX.Element {
  return (
    <ul class="tanks">
      {seats.map((seat) => {
        const { name, color } = props.timeline.seats[seat] ?? {};
        const left = energyAt(props.timeline, seat, props.turn);
        return (
          <li key={seat}>
            <button
              aria-pressed={props.follow === seat}
              onClick={() => props.onFollow(props.follow === seat ? null : seat)}
            >
              <span>{name}</span>
              <span class="quiet">{decimal(left, 1)}</span>
              <span class="meter">
                <span
                  style={{ background: color, transform: `scaleX(${Math.min(1, left / 100)})` }}
                />
              </span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}

export function TankList(props: ListProps): JSX.Element {
  const { seats } = props.timeline;
  const numbers = [...seats.keys()];
  if (seats.every((seat) => seat.team === null)) return <Seats {...props} seats={numbers} />;
  const leaders = seats.filter((seat, index) => seat.entrant !== seats[index - 1]?.entrant);
  return (
    <>
      {leaders.map(({ entrant, team, name, color }) => (
        <section
          key={entrant}
          class="team"
          aria-label={team ?? name}
          style={{ borderColor: color }}
        >
          {team !== null && <h3>{team}</h3>}
          <Seats {...props} seats={numbers.filter((seat) => seats[seat]?.entrant === entrant)} />
        </section>
      ))}
    </>
  );
}
