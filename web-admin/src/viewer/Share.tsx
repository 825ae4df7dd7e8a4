// The tabs that take something out of the viewer. Each link and picture shows what is on screen.
import type { JSX } from "preact";
import { API, withQuery } from "../api/client";
import type { Match } from "../api/types";
import { KEYS } from "./Controls";
import { savePng } from "./Stage";
import type { Playback } from "./usePlayback";
import { parametersOf, type View } from "./view";

export interface Parts {
  match: Match;
  playback: Playback;
  layers: string[];
  view: View;
}

export function queryOfTurn({ playback: { player, round }, view }: Parts): string {
  return withQuery("", { round, turn: player.turn, ...parametersOf(view) });
}

/** The player's own turn runs ahead of the picture while it seeks. */
function shownTurn({ player }: Playback): number {
  return player.shot?.turn ?? player.turn;
}

function fileStem({ match, playback }: Parts): string {
  return `match-${match.id}-round-${playback.round}-turn-${shownTurn(playback)}`;
}

function save(parts: Parts, names: string[], suffix = ""): void {
  const picture = parts.playback.player.shot?.picture ?? {};
  savePng(picture, names, parts.match, `${fileStem(parts)}${suffix}.png`);
}

export function LayerSwitches({
  onHide,
  ...parts
}: Parts & { onHide: (hidden: Set<string>) => void }): JSX.Element {
  const { layers, view } = parts;
  const toggle = (name: string): void =>
    onHide(new Set(layers.filter((each) => view.hidden.has(each) !== (each === name))));
  return (
    <ul class="rows layers">
      {[...layers].reverse().map((name) => (
        <li key={name}>
          <label class="check">
            <input type="checkbox" checked={!view.hidden.has(name)} onChange={() => toggle(name)} />{" "}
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

function Pictures(parts: Parts): JSX.Element {
  const { match, playback, view } = parts;
  const shown = parts.layers.filter((name) => !view.hidden.has(name));
  // A request that named no layer would get them all.
  if (shown.length === 0 || playback.player.shot === undefined) {
    return (
      <>
        <button disabled>Save PNG</button>
        <button disabled>SVG</button>
      </>
    );
  }
  const svg = withQuery(
    `${API}/matches/${match.id}/rounds/${playback.round}/frames/${shownTurn(playback)}.svg`,
    { layers: shown.join(","), follow: view.follow },
  );
  return (
    <>
      <button onClick={() => save(parts, shown)}>Save PNG</button>
      <a class="button" download={`${fileStem(parts)}.svg`} href={svg}>
        SVG
      </a>
    </>
  );
}

export function Share(parts: Parts): JSX.Element {
  const { match, view } = parts;
  const embedded = withQuery(`${location.origin}/embed/matches/${match.id}`, parametersOf(view));
  const select = (event: JSX.TargetedFocusEvent<HTMLInputElement>): void =>
    event.currentTarget.select();
  return (
    <div class="stack">
      <label>
        <span>Link to this turn</span>
        <input
          readOnly
          onFocus={select}
          value={`${location.origin}/matches/${match.id}${queryOfTurn(parts)}`}
        />
      </label>
      <label>
        <span>Embed</span>
        <input
          readOnly
          onFocus={select}
          value={`<iframe src="${embedded.replaceAll("&", "&amp;")}" width="640" height="640" title="Match ${match.id}"></iframe>`}
        />
      </label>
      <div class="actions">
        <Pictures {...parts} />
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
