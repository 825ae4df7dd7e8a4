// The arena with its controls, which can be zoomed and can fill the screen.
import type { JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Timeline } from "../api/types";
import { messageOf } from "../ui/messages";
import { Problem } from "../ui/parts";
import { Controls, IconButton } from "./Controls";
import { Scrubber } from "./Scrubber";
import type { Parts } from "./Share";
import { Stage } from "./Stage";

const MOST_ZOOM = 3;
const LENS =
  "M7 1a6 6 0 1 0 3.3 11l3 3 1.7-1.7-3-3A6 6 0 0 0 7 1zm0 2a4 4 0 1 1 0 8 4 4 0 0 1 0-8z";
const CORNERS = "M2 2h5v2H4v3H2zM14 2v5h-2V4H9V2zM2 14V9h2v3h3v2zM14 14H9v-2h3V9h2z";

/** Phones do not all have a true full screen, so the style sheet fills the window in any case. */
function useFullScreen(screen: RefObject<HTMLElement>): [boolean, () => void] {
  const [isFull, setFull] = useState(false);
  useEffect(() => {
    const follow = (): void => setFull(document.fullscreenElement !== null);
    document.addEventListener("fullscreenchange", follow);
    return () => document.removeEventListener("fullscreenchange", follow);
  }, []);
  const toggle = (): void => {
    setFull(!isFull);
    if (document.fullscreenElement) void document.exitFullscreen();
    else if (!isFull && document.fullscreenEnabled) void screen.current?.requestFullscreen();
  };
  return [isFull, toggle];
}

/** After a click, Space should play or pause, and not press the same control again. */
export function dropFocus(event: MouseEvent): void {
  if (event.detail === 0) return; // it came from the keyboard
  setTimeout(() => {
    const { activeElement: control } = document;
    if (control instanceof HTMLElement && control.matches("button, [type=checkbox]"))
      control.blur();
  });
}

export function Screen({ timeline, ...parts }: Parts & { timeline?: Timeline }): JSX.Element {
  const { match, playback } = parts;
  const { player } = playback;
  const screen = useRef<HTMLDivElement>(null);
  const pane = useRef<HTMLDivElement>(null);
  const [isFull, toggleFull] = useFullScreen(screen);
  const [zoom, setZoom] = useState(1);
  useLayoutEffect(() => {
    const { clientWidth = 0, clientHeight = 0 } = pane.current ?? {};
    pane.current?.scrollTo((clientWidth * (zoom - 1)) / 2, (clientHeight * (zoom - 1)) / 2);
  }, [zoom]);
  const caption = playback.isWaiting ? "Waiting for the next round…" : player.shot?.pause?.caption;
  return (
    <div
      ref={screen}
      class={isFull ? "screen full" : "screen"}
      style={{ "--ratio": match.width / match.height, "--zoom": zoom }}
      onClick={dropFocus}
    >
      <div class="stage-frame">
        <div
          ref={pane}
          class={zoom > 1 ? "pane zoomed" : "pane"}
          tabIndex={zoom > 1 ? 0 : undefined}
        >
          <Stage player={player} arena={match} layers={parts.layers} hidden={parts.view.hidden} />
        </div>
        <div class="caption" role="status">
          {caption}
        </div>
      </div>
      <Scrubber player={player} timeline={timeline} />
      <Controls playback={playback} match={match}>
        <IconButton
          label={zoom < MOST_ZOOM ? "Zoom in" : "Zoom out"}
          path={LENS}
          onClick={() => setZoom((zoom % MOST_ZOOM) + 1)}
        />
        <IconButton
          label={isFull ? "Leave full screen" : "Full screen"}
          path={CORNERS}
          onClick={toggleFull}
        />
      </Controls>
      {player.error !== undefined && <Problem>{messageOf(player.error)}</Problem>}
    </div>
  );
}
