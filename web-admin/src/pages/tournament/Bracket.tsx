import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Bout, BoutSide } from "../../api/types";
import { count } from "../../ui/format";
import { EntrantName, isLeague, titleOfRound, type Props } from "./common";

function awaited(side: BoutSide, isBye: boolean): string {
  if (isBye) return "Bye";
  if (side.from_place !== null) return `Place ${side.from_place}`;
  return side.winner_of === null
    ? `Loser of bout ${side.loser_of ?? ""}`
    : `Winner of bout ${side.winner_of}`;
}

/** Matches won say all only if there were several, and they were not level. */
function resultOf(bout: Bout, side: BoutSide, matchesPerBout: number): string {
  if (bout.state !== "decided" || bout.void || bout.walkover) return "";
  const isDuel = bout.sides.length === 2 && bout.sides.some(({ wins }) => wins !== side.wins);
  return count(matchesPerBout > 1 && isDuel ? side.wins : side.score);
}

function remarkOn(bout: Bout): string {
  if (bout.void) return ", void";
  if (bout.walkover) return ", a walkover";
  return bout.state === "decided" && bout.winner_id === null ? ", a draw" : "";
}

interface BoutProps extends Props {
  bout: Bout;
  isNext: boolean;
  actions?: (bout: Bout, side: BoutSide) => ComponentChildren;
}

function BoutBox({ bout, tournament, isNext, actions }: BoutProps): JSX.Element {
  const sides =
    bout.sides.length > 2 ? [...bout.sides].sort((a, b) => b.score - a.score) : bout.sides;
  return (
    <li class={`bout ${isNext ? "playing" : bout.state}`} data-bout={bout.bout}>
      {sides.map((side, index) => (
        <div
          key={index}
          class={side.bot !== null && side.bot.bot_id === bout.winner_id ? "side winner" : "side"}
        >
          <span class="quiet">{side.bot?.seed}</span>
          {side.bot ? (
            <EntrantName entrant={side.bot} tournament={tournament} />
          ) : (
            <span class="quiet">{awaited(side, bout.state === "bye")}</span>
          )}
          <span>{resultOf(bout, side, tournament.matches_per_bout)}</span>
          {actions?.(bout, side)}
        </div>
      ))}
      <div class="quiet foot">
        <span>
          Bout {bout.bout}
          {remarkOn(bout)}
        </span>
        {bout.match_ids.map((id, index) => (
          <a key={id} href={`/matches/${id}`}>
            {index === 0 ? "Watch" : index + 1}
          </a>
        ))}
      </div>
    </li>
  );
}

/** From each bout to the one that its winner goes on to, where both are on show. */
function linesOf(holder: HTMLElement, bouts: Bout[]): string {
  const box = (number: number | null): HTMLElement | null =>
    holder.querySelector(`[data-bout="${number ?? 0}"]`);
  const middle = (each: HTMLElement): number => each.offsetTop + each.offsetHeight / 2;
  const links = bouts.flatMap((bout) => bout.sides.map((side) => [side.winner_of, bout.bout]));
  return links
    .map(([source = null, target = null]) => {
      const [from, to] = source === null ? [] : [box(source), box(target)];
      if (!from || !to) return "";
      const start = from.offsetLeft + from.offsetWidth;
      return `M${start} ${middle(from)}H${to.offsetLeft - 12}V${middle(to)}H${to.offsetLeft}`;
    })
    .join("");
}

/** Some bouts of one stage, round by round. `all` is the whole tournament's. */
export function Bracket(
  props: Props & { title: string; bouts: Bout[]; all: Bout[]; next?: number } & Pick<
      BoutProps,
      "actions"
    >,
): JSX.Element {
  const { bouts, tournament } = props;
  const holder = useRef<HTMLDivElement>(null);
  const [lines, setLines] = useState("");
  useLayoutEffect(() => {
    const draw = (): void => setLines(holder.current ? linesOf(holder.current, bouts) : "");
    draw();
    addEventListener("resize", draw);
    return () => removeEventListener("resize", draw);
  }, [bouts]);
  const firsts = bouts.filter((bout, index) => bout.round !== bouts[index - 1]?.round);
  return (
    <div ref={holder} class="bracket" tabIndex={0} role="group" aria-label={props.title}>
      <svg aria-hidden="true">
        <path d={lines} />
      </svg>
      {firsts.map((first) => (
        <div key={first.round} class={isLeague(tournament, first) ? "league" : ""}>
          <h3>{titleOfRound(tournament, first, props.all)}</h3>
          <ol>
            {bouts
              .filter((bout) => bout.round === first.round)
              .map((bout) => (
                <BoutBox
                  key={bout.bout}
                  bout={bout}
                  tournament={tournament}
                  isNext={bout.bout === props.next}
                  actions={props.actions}
                />
              ))}
          </ol>
        </div>
      ))}
    </div>
  );
}
