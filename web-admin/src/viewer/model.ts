// The layered frames of schema/layers.schema.json, and the pictures that they add up to.
import type { Frame, Item as ItemPatch, LayersSchema, Shape, Timeline } from "../api/types";

export type Range = Omit<LayersSchema, "$defs">;

/** A null in a patch removes, so none is left in a picture. */
type Merged<Patch> = { [Field in keyof Patch]: Exclude<Patch[Field], null> };

export type Item = Merged<NonNullable<ItemPatch>>;

export type Layer = Readonly<Record<string, Item>>;

/** Never changed, only replaced: a layer that is the same object needs no repainting. */
export type Picture = Readonly<Record<string, Layer>>;

/** A frame with its whole picture. */
export interface Shot {
  turn: number;
  delayMs: number;
  pause?: Frame["pause"];
  picture: Picture;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** RFC 7386, on a copy. */
function merged(target: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch;
  const result = isObject(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) Reflect.deleteProperty(result, key);
    else result[key] = merged(result[key], value);
  }
  return result;
}

/** A range begins afresh, but most of its layers are those already on show. */
function reusing(earlier: Picture, whole: Picture): Picture {
  const layers = Object.entries(whole).map(([name, layer]) => {
    const old = earlier[name];
    return [name, old && JSON.stringify(old) === JSON.stringify(layer) ? old : layer] as const;
  });
  return Object.fromEntries(layers);
}

export function shotsOf(frames: Frame[], earlier: Picture = {}): Shot[] {
  let picture: Picture = {};
  return frames.map((frame, index) => {
    picture = merged(picture, frame.layers) as Picture;
    if (index === 0) picture = reusing(earlier, picture);
    return { turn: frame.turn, delayMs: frame.delay_ms, pause: frame.pause, picture };
  });
}

/** The shape as it looks at a moment, which counts in periods of the animation. */
export function animated(shape: Shape, periods: number): Shape {
  if (shape.animate === undefined) return shape;
  const part = (periods + (shape.phase ?? 0)) % 1;
  const now = Object.entries(shape.animate).map(
    ([field, [from = 0, to = 0]]) => [field, from + (to - from) * part] as const,
  );
  return { ...shape, ...Object.fromEntries(now) };
}

/** A long round's energy is sampled, so the last sample before a death is not yet 0. */
export function energyAt(timeline: Timeline, seat: number, turn: number): number {
  const isDead = timeline.marks.some(
    (mark) => mark.type === "death" && mark.seat === seat && mark.turn <= turn,
  );
  return isDead ? 0 : (timeline.energy[seat]?.[Math.floor((turn - 1) / timeline.energy_step)] ?? 0);
}

/** Remembers what each layer's canvas holds. */
export class Repainter {
  private readonly painted = new Map<string, Layer>();

  /** The layers to paint now: those that changed, and the animated ones that hold anything. */
  due(picture: Picture, isAnimating: boolean): string[] {
    const names = Object.entries(picture)
      .filter(
        ([name, layer]) =>
          this.painted.get(name) !== layer ||
          (isAnimating && name.endsWith("-animated") && Object.keys(layer).length > 0),
      )
      .map(([name]) => name);
    for (const name of names) this.painted.set(name, picture[name] ?? {});
    return names;
  }

  forget(): void {
    this.painted.clear();
  }
}
