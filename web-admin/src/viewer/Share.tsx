// The tabs that take something out of the viewer. Each link and picture shows what is on screen.
import type { JSX } from "preact";
import { API, withQuery } from "../api/client";
import type { Match } from "../api/types";
import { iframeOf, Snippet } from "../ui/Snippet";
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
  const round = `${API}/matches/${match.id}/rounds/${playback.round}`;
  const turn = shownTurn(playback);
  const layers = view.hidden.size === 0 ? null : shown.join(",");
  const still = (format: string): string =>
    withQuery(`${round}/frames/${turn}.${format}`, { layers, follow: view.follow });
  const clip = (from: number | null): string =>
    withQuery(`${round}/clip.gif`, { from, layers, follow: view.follow, cues: view.cues && null });
  const file = (title: string, href: string, ending: string): JSX.Element => (
    <a class="button" download={fileStem(parts) + ending} href={href}>
      {title}
    </a>
  );
  return (
    <>
      <button onClick={() => save(parts, shown)}>Save PNG</button>
      {file("SVG", still("svg"), ".svg")}
      {file("OpenRaster", still("ora"), ".ora")}
      {file("GIF from here", clip(turn), ".gif")}
      <a
        class="button"
        download={`match-${match.id}-round-${playback.round}.gif`}
        href={clip(null)}
      >
        GIF of the last kill
      </a>
      <Snippet label="Link to this picture">{location.origin + still("png")}</Snippet>
    </>
  );
}

/** The arena's width in an embed, and the height of all else there: see viewer.css. */
const EMBEDDED_ARENA = 624;
const EMBEDDED_REST = 170;

export function Share(parts: Parts): JSX.Element {
  const { match } = parts;
  const path = `/matches/${match.id}${queryOfTurn(parts)}`;
  const arena = Math.min(EMBEDDED_ARENA, Math.ceil((EMBEDDED_ARENA * match.height) / match.width));
  return (
    <div class="stack">
      <Snippet label="Link to this turn">{location.origin + path}</Snippet>
      <Snippet label="Embed">
        {iframeOf(`/embed${path}`, arena + EMBEDDED_REST, `Match ${match.id}`)}
      </Snippet>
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
