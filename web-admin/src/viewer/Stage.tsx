import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Repainter, type Picture } from "./model";
import { paintLayer, type Arena } from "./painter";
import type { Player } from "./player";

const LONGEST_TICK_MS = 100; // a tab that was hidden must not rush to catch up
const LARGEST_EXPORT = 4096;
const WIDEST_CANVAS = 2048; // there are many, and a phone has little memory

export const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

const images = new Map<string, HTMLImageElement>();

function imageAt(href: string, onLoad?: () => void): HTMLImageElement | undefined {
  const image = images.get(href) ?? Object.assign(new Image(), { src: href });
  images.set(href, image);
  if (!image.complete && onLoad) image.addEventListener("load", onLoad, { once: true });
  return image.complete && image.naturalWidth > 0 ? image : undefined;
}

/** Saves some layers of a picture as one PNG. */
export function savePng(picture: Picture, names: string[], arena: Arena, fileName: string): void {
  const canvas = document.createElement("canvas");
  const zoom = Math.min(2, LARGEST_EXPORT / Math.max(arena.width, arena.height));
  canvas.width = arena.width * zoom;
  canvas.height = arena.height * zoom;
  const pen = canvas.getContext("2d");
  for (const name of names) if (pen) paintLayer(pen, picture[name] ?? {}, arena, 0, imageAt);
  Object.assign(document.createElement("a"), {
    href: canvas.toDataURL(),
    download: fileName,
  }).click();
}

/** Runs the player's clock and the animation's, and paints what is due. Returns how to stop. */
function run(holder: HTMLElement, current: () => Props): () => void {
  const repainter = new Repainter();
  let width = holder.clientWidth;
  const resizes = new ResizeObserver(() => {
    if (holder.clientWidth !== width) repainter.forget();
    width = holder.clientWidth;
  });
  resizes.observe(holder);

  const paint = (nowMs: number): void => {
    const { player, arena } = current();
    const picture = player.shot?.picture ?? {};
    const periods = STILLNESS.matches ? 0 : nowMs / (player.stage?.animation_ms ?? 1);
    for (const name of repainter.due(picture, !STILLNESS.matches)) {
      const canvas = holder.querySelector<HTMLCanvasElement>(`[data-layer="${name}"]`);
      const layer = picture[name] ?? {};
      const isBlank = Object.keys(layer).length === 0;
      if (canvas?.classList.toggle("blank", isBlank) === true) continue; // hidden, so left as it is
      const pen = canvas?.getContext("2d");
      if (!canvas || !pen) {
        repainter.forget(); // the page has yet to make the canvases
        return;
      }
      const pixels = Math.min(WIDEST_CANVAS, Math.round(width * devicePixelRatio));
      if (canvas.width !== pixels) {
        canvas.width = pixels;
        canvas.height = Math.round((pixels * arena.height) / arena.width);
      }
      pen.clearRect(0, 0, canvas.width, canvas.height);
      const shown = { width: arena.width, height: arena.height, shownWidth: width };
      paintLayer(pen, layer, shown, periods, (href) => imageAt(href, () => repainter.forget()));
    }
    if (player.shot) holder.dataset.turn = String(player.shot.turn);
  };

  let lastMs = performance.now();
  let request = requestAnimationFrame(function onFrame(nowMs) {
    current().player.tick(Math.max(0, Math.min(LONGEST_TICK_MS, nowMs - lastMs)));
    lastMs = nowMs;
    paint(nowMs);
    request = requestAnimationFrame(onFrame);
  });
  return () => {
    cancelAnimationFrame(request);
    resizes.disconnect();
  };
}

interface Props {
  player: Player;
  arena: Arena;
  layers: string[];
  hidden: ReadonlySet<string>;
}

/** One canvas for each layer. */
export function Stage(props: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  useLayoutEffect(
    () => (holder.current ? run(holder.current, () => latest.current) : undefined),
    [],
  );
  return (
    <div ref={holder} class="stage" role="img" aria-label="The arena">
      {props.layers.map((name) => (
        <canvas key={name} data-layer={name} hidden={props.hidden.has(name)} />
      ))}
    </div>
  );
}
