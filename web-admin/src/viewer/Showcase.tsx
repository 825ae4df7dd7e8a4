import type { JSX } from "preact";
import type { Match } from "../api/types";
import { Stage } from "./Stage";
import { usePlayback } from "./usePlayback";
import type { View } from "./view";

const VIEW: View = { follow: null, cues: true, hidden: new Set() };

/** A match that plays on a page about something else, so it leaves the keys and the address alone. */
export function Showcase({ match }: { match: Match }): JSX.Element {
  const { player, round, toggle } = usePlayback(match, VIEW, 0);
  return (
    <div class="showcase" style={{ "--ratio": match.width / match.height }}>
      <Stage
        player={player}
        arena={match}
        layers={player.stage?.layers ?? []}
        hidden={VIEW.hidden}
      />
      <p class="actions">
        <button onClick={toggle}>{player.isPlaying ? "Pause" : "Play"}</button>
        <span class="quiet">
          Round {round} of {match.rounds}
        </span>
      </p>
    </div>
  );
}
