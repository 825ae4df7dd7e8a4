import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { withQuery } from "../api/client";
import { useOne, type Loaded } from "../api/load";
import type { Match, Timeline } from "../api/types";
import { useVisitor } from "../session";
import { Await } from "../ui/parts";
import { handleKey } from "./Controls";
import { Cues } from "./Cues";
import { dropFocus, Screen } from "./Screen";
import { LayerSwitches, queryOfTurn, Share, type Parts } from "./Share";
import { Console, Followed, TankList } from "./Tanks";
import { usePlayback, type Playback } from "./usePlayback";
import { viewOf, type View } from "./view";

function useKeys(playback: Playback, timeline?: Timeline): void {
  const latest = useRef({ playback, timeline });
  latest.current = { playback, timeline };
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (handleKey(event, latest.current.playback, latest.current.timeline))
        event.preventDefault();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

/** While it is paused, the address names what is on screen, so that it can be copied or returned to. */
function useAddress(parts: Parts): void {
  const { player } = parts.playback;
  const query = player.isPlaying || !player.shot ? "" : queryOfTurn(parts);
  useEffect(() => {
    const timer = setTimeout(() => query !== "" && history.replaceState(null, "", query), 200);
    return () => clearTimeout(timer);
  }, [query]);
}

function useReplay(
  match: Match,
  view: View,
  cueEdition: number,
): { parts: Parts; timeline: Loaded<Timeline> } {
  const playback = usePlayback(match, view, cueEdition);
  const { player, round } = playback;
  const timeline = useOne<Timeline>(
    withQuery(`matches/${match.id}/rounds/${round}/timeline`, { follow: view.follow }),
  );
  const kept = useRef<{ layers: string[]; timeline?: Timeline }>({ layers: [] }); // or each round would begin with a flash
  kept.current = {
    layers: player.stage?.layers ?? kept.current.layers,
    timeline: timeline.value ?? kept.current.timeline,
  };
  useKeys(playback, timeline.value);
  // Once frames come again after the network was lost, so can the timeline.
  const mayRecover = timeline.error !== undefined && player.shot !== undefined;
  const { reload } = timeline;
  useEffect(() => void (mayRecover && reload()), [mayRecover, reload]);
  return {
    parts: { match, playback, layers: kept.current.layers, view },
    timeline: { ...timeline, value: kept.current.timeline },
  };
}

const OWN_VIEW: View = { follow: 0, cues: true, hidden: new Set() };

/** The screen and the first tank's console alone, to stand beside that robot's code. */
export function FightViewer({ match }: { match: Match }): JSX.Element {
  const { parts, timeline } = useReplay(match, OWN_VIEW, 0);
  const { player, round } = parts.playback;
  return (
    <>
      <Screen {...parts} timeline={timeline.value} />
      <Console matchId={match.id} round={round} turn={player.turn} seat={0} />
    </>
  );
}

/** For a match that has played at least one round. Embedded, it has no panel. */
export function Viewer({
  match,
  isEmbedded = false,
  isLocal = false,
}: {
  match: Match;
  isEmbedded?: boolean;
  /** It is in a file, with no server behind it. */
  isLocal?: boolean;
}): JSX.Element {
  const seats = match.entrants.flatMap((entrant) => entrant.seats);
  const [view, setView] = useState(() => viewOf(new URLSearchParams(location.search), seats));
  const [cueEdition, setCueEdition] = useState(0);
  const [tab, setTab] = useState("Tanks");
  const { parts, timeline } = useReplay(match, view, cueEdition);
  const { player, round } = parts.playback;
  const tabs = [
    "Tanks",
    "Layers",
    ...(isLocal ? [] : ["Share"]),
    ...(useVisitor().mayTouch(match.owner) ? ["Cues"] : []),
  ];
  useAddress(parts);

  const screen = <Screen {...parts} timeline={timeline.value} />;
  if (isEmbedded) return screen;
  const { follow } = view;
  const followed = match.entrants.find(
    (entrant) => follow !== null && entrant.seats.includes(follow),
  );
  return (
    <div class="viewer" style={{ "--ratio": match.width / match.height }}>
      {screen}
      <div class="card panel" onClick={dropFocus}>
        <div class="tabs">
          {tabs.map((name) => (
            <button key={name} aria-pressed={tab === name} onClick={() => setTab(name)}>
              {name}
            </button>
          ))}
        </div>
        {tab === "Tanks" && (
          <Await what={timeline}>
            {(value) => (
              <TankList
                timeline={value}
                turn={player.turn}
                follow={follow}
                onFollow={(seat) => setView({ ...view, follow: seat })}
              />
            )}
          </Await>
        )}
        {tab === "Tanks" &&
          (followed && follow !== null ? (
            <Followed
              key={follow}
              entrant={followed}
              matchId={match.id}
              round={round}
              turn={player.turn}
              seat={follow}
            />
          ) : (
            <p class="quiet">Choose a tank to inspect it and follow its console.</p>
          ))}
        {tab === "Layers" && (
          <>
            <label class="check">
              <input
                type="checkbox"
                checked={view.cues}
                onChange={() => setView({ ...view, cues: !view.cues })}
              />{" "}
              Obey cues
            </label>
            <LayerSwitches {...parts} onHide={(hidden) => setView({ ...view, hidden })} />
          </>
        )}
        {tab === "Share" && <Share {...parts} />}
        {tab === "Cues" && (
          <Cues
            matchId={match.id}
            place={() => ({ round, from: player.turn })}
            onChange={() => setCueEdition((edition) => edition + 1)}
          />
        )}
      </div>
    </div>
  );
}
