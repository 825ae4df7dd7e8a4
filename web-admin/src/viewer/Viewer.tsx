import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { API, messageOf, withQuery } from "../api/client";
import { useOne } from "../api/load";
import type { Match, Timeline } from "../api/types";
import { useVisitor } from "../session";
import { Await, Problem } from "../ui/parts";
import { Controls, handleKey, KEYS } from "./Controls";
import { Cues } from "./Cues";
import { Scrubber } from "./Scrubber";
import { savePng, Stage } from "./Stage";
import { Followed, TankList } from "./Tanks";
import { usePlayback, type Playback, type Showing } from "./usePlayback";

interface Parts {
  match: Match;
  playback: Playback;
  layers: string[];
  hidden: ReadonlySet<string>;
}

function save({ match, playback: { player, round } }: Parts, names: string[], suffix = ""): void {
  savePng(
    player.shot?.picture ?? {},
    names,
    match,
    `match-${match.id}-round-${round}-turn-${player.turn}${suffix}.png`,
  );
}

function LayerSwitches({
  onHide,
  ...parts
}: Parts & { onHide: (hidden: Set<string>) => void }): JSX.Element {
  const { layers, hidden } = parts;
  const toggle = (name: string): void =>
    onHide(new Set(layers.filter((each) => hidden.has(each) !== (each === name))));
  return (
    <ul class="rows layers">
      {[...layers].reverse().map((name) => (
        <li key={name}>
          <label class="check">
            <input type="checkbox" checked={!hidden.has(name)} onChange={() => toggle(name)} />{" "}
            {name}
          </label>
          <button
            class="link"
            aria-label={`Save ${name} as PNG`}
            onClick={() => save(parts, [name], `-${name}`)}
          >
            PNG
          </button>
        </li>
      ))}
    </ul>
  );
}

function Share(parts: Parts): JSX.Element {
  const {
    match,
    playback: { player, round },
    layers,
    hidden,
  } = parts;
  const place = `matches/${match.id}?round=${round}&turn=${player.turn}`;
  const select = (event: JSX.TargetedFocusEvent<HTMLInputElement>): void =>
    event.currentTarget.select();
  return (
    <div class="stack">
      <label>
        <span>Link to this turn</span>
        <input readOnly onFocus={select} value={`${location.origin}/${place}`} />
      </label>
      <label>
        <span>Embed</span>
        <input
          readOnly
          onFocus={select}
          value={`<iframe src="${location.origin}/embed/matches/${match.id}" width="640" height="640" title="Match ${match.id}"></iframe>`}
        />
      </label>
      <div class="actions">
        <button
          onClick={() =>
            save(
              parts,
              layers.filter((name) => !hidden.has(name)),
            )
          }
        >
          Save PNG
        </button>
        <a
          class="button"
          download
          href={`${API}/matches/${match.id}/rounds/${round}/frames/${player.turn}.svg`}
        >
          SVG
        </a>
        {match.state !== "running" && (
          <a class="button" href={`${API}/matches/${match.id}/replay.battle.gz`}>
            .battle.gz
          </a>
        )}
      </div>
      <dl class="keys">
        {KEYS.map(([key, meaning]) => (
          <div key={key}>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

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

/** While it is paused, the address names the turn, so that it can be copied or returned to. */
function useAddress({ player, round }: Playback): void {
  const query = player.isPlaying || !player.shot ? "" : `?round=${round}&turn=${player.turn}`;
  useEffect(() => {
    const timer = setTimeout(() => query !== "" && history.replaceState(null, "", query), 200);
    return () => clearTimeout(timer);
  }, [query]);
}

function Screen({ timeline, ...parts }: Parts & { timeline?: Timeline }): JSX.Element {
  const { match, playback } = parts;
  const { player } = playback;
  const caption = playback.isWaiting ? "Waiting for the next round…" : player.shot?.pause?.caption;
  return (
    <div class="screen" style={{ "--ratio": match.width / match.height }}>
      <div class="stage-frame">
        <Stage player={player} arena={match} layers={parts.layers} hidden={parts.hidden} />
        <div class="caption" role="status">
          {caption}
        </div>
      </div>
      <Scrubber player={player} timeline={timeline} />
      <Controls playback={playback} match={match} />
      {player.error !== undefined && <Problem>{messageOf(player.error)}</Problem>}
    </div>
  );
}

/** For a match that has played at least one round. Embedded, it has no panel. */
export function Viewer({
  match,
  isEmbedded = false,
}: {
  match: Match;
  isEmbedded?: boolean;
}): JSX.Element {
  const [showing, setShowing] = useState<Showing>({ follow: null, cues: true, edition: 0 });
  const [hidden, setHidden] = useState<ReadonlySet<string>>(new Set());
  const [tab, setTab] = useState("Tanks");
  const playback = usePlayback(match, showing);
  const { player, round } = playback;
  const timeline = useOne<Timeline>(
    withQuery(`matches/${match.id}/rounds/${round}/timeline`, { follow: showing.follow }),
  );
  const kept = useRef<{ layers: string[]; timeline?: Timeline }>({ layers: [] }); // or each round would begin with a flash
  kept.current = {
    layers: player.stage?.layers ?? kept.current.layers,
    timeline: timeline.value ?? kept.current.timeline,
  };
  const tabs = [
    "Tanks",
    "Layers",
    "Share",
    ...(useVisitor().mayTouch(match.owner) ? ["Cues"] : []),
  ];
  useKeys(playback, timeline.value);
  useAddress(playback);

  const parts = { match, playback, layers: kept.current.layers, hidden };
  const screen = <Screen {...parts} timeline={kept.current.timeline} />;
  if (isEmbedded) return screen;
  const { follow } = showing;
  const followed = match.entrants.find(
    (entrant) => follow !== null && entrant.seats.includes(follow),
  );
  return (
    <div class="viewer" style={{ "--ratio": match.width / match.height }}>
      {screen}
      <div class="card panel">
        <div class="tabs">
          {tabs.map((name) => (
            <button key={name} aria-pressed={tab === name} onClick={() => setTab(name)}>
              {name}
            </button>
          ))}
        </div>
        {tab === "Tanks" && (
          <Await what={{ ...timeline, value: kept.current.timeline }}>
            {(value) => (
              <TankList
                timeline={value}
                turn={player.turn}
                follow={follow}
                onFollow={(seat) => setShowing({ ...showing, follow: seat })}
              />
            )}
          </Await>
        )}
        {tab === "Tanks" &&
          (followed && follow !== null ? (
            <Followed
              key={follow}
              botId={followed.bot_id}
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
                checked={showing.cues}
                onChange={() => setShowing({ ...showing, cues: !showing.cues })}
              />{" "}
              Obey cues
            </label>
            <LayerSwitches {...parts} onHide={setHidden} />
          </>
        )}
        {tab === "Share" && <Share {...parts} />}
        {tab === "Cues" && (
          <Cues
            matchId={match.id}
            place={() => ({ round, from: player.turn })}
            onChange={() => setShowing((old) => ({ ...old, edition: old.edition + 1 }))}
          />
        )}
      </div>
    </div>
  );
}
