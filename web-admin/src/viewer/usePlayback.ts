// Plays a match: a Player for each round in turn, also while later rounds are still being fought.
import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { get, withQuery } from "../api/client";
import type { Match } from "../api/types";
import { parameter } from "../router";
import type { Range } from "./model";
import { Player } from "./player";
import { STILLNESS } from "./Stage";
import type { View } from "./view";

export interface Playback {
  player: Player;
  round: number;
  /** It has reached the end of the rounds so far, and more will come. */
  isWaiting: boolean;
  goToRound: (round: number) => void;
  toggle: () => void;
}

function positive(name: string): number {
  return Math.max(1, Math.floor(Number(parameter(name))) || 1);
}

/** `cueEdition` is raised when the owner's cues change. */
export function usePlayback(match: Match, view: View, cueEdition: number): Playback {
  const [round, setRound] = useState(Math.min(positive("round"), match.rounds_played));
  const [, redraw] = useReducer<number, undefined>((count) => count + 1, 0);
  const [hasEnded, setEnded] = useState(false);
  const earlier = useRef<{ player: Player; round: number }>();

  const path = withQuery(`matches/${match.id}/rounds/${round}/layers`, {
    follow: view.follow,
    cues: view.cues,
  });
  const player = useMemo(
    () =>
      new Player((range) => get<Range>(withQuery(path, range)), {
        onChange: () => {
          setEnded(false);
          redraw(undefined);
        },
        onEnd: () => setEnded(true),
      }),
    // eslint-disable-next-line hooks/exhaustive-deps -- new cues need new frames from the same path
    [path, cueEdition],
  );

  // A new player takes over the place and the pace of the last. A link to a turn opens paused.
  useLayoutEffect(() => {
    const before = earlier.current;
    earlier.current = { player, round };
    player.speed = before?.player.speed ?? 1;
    player.isPlaying = before?.player.isPlaying ?? (parameter("turn") === "" && !STILLNESS.matches);
    before?.player.setPlaying(false);
    const resumed = before?.round === round ? before.player.turn : 1;
    void player.seek(before === undefined ? positive("turn") : resumed);
  }, [player, round]);

  const hasMore = round < match.rounds_played;
  const isLive = match.state === "running";
  useEffect(() => {
    if (!hasEnded) return;
    if (hasMore) {
      setEnded(false);
      setRound((number) => number + 1);
    } else if (!isLive) {
      earlier.current?.player.setPlaying(false);
    }
  }, [hasEnded, hasMore, isLive]);

  const goToRound = (wanted: number): void => {
    const chosen = Math.max(1, Math.min(wanted, match.rounds_played));
    if (chosen === round) void player.seek(1);
    setRound(chosen);
  };
  const toggle = (): void => {
    const isOver = !hasMore && !isLive && player.turn === player.stage?.turns;
    if (isOver && !player.isPlaying) goToRound(1);
    player.setPlaying(!player.isPlaying);
  };
  return { player, round, isWaiting: hasEnded && !hasMore && isLive, goToRound, toggle };
}
