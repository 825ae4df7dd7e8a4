// Paints layers of plain shapes. It knows nothing of tanks.
import type { Shape } from "../api/types";
import { animated, type Layer } from "./model";

const RADIANS = Math.PI / 180;

export interface Arena {
  width: number;
  height: number;
  /** On the page, where that is not the canvas's own width. */
  shownWidth?: number;
}

/** Gives an image once it has loaded. */
export type ImageSource = (href: string) => HTMLImageElement | undefined;

function trace(pen: CanvasRenderingContext2D, shape: Shape): void {
  const { x = 0, y = 0, radius = 0, points = [], start = 0 } = shape;
  pen.beginPath();
  if (shape.type === "circle") {
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  } else if (shape.type === "rect") {
    pen.roundRect(x, y, shape.width ?? 0, shape.height ?? 0, shape.corner ?? 0);
  } else if (shape.type === "arc") {
    pen.arc(x, y, radius, start * RADIANS, (start + (shape.sweep ?? 0)) * RADIANS);
    if (shape.fill !== undefined) pen.lineTo(x, y);
  } else if (shape.type === "path") {
    for (let i = 0; i + 1 < points.length; i += 2) pen.lineTo(points[i] ?? 0, points[i + 1] ?? 0);
    if (shape.closed === true) pen.closePath();
  }
}

/** How far a centred text must move, so that the canvas's edge does not cut it. */
function shiftToFit(pen: CanvasRenderingContext2D, text: string): number {
  const { a: zoom, e: middle } = pen.getTransform();
  const half = (pen.measureText(text).width * zoom) / 2;
  return (Math.min(Math.max(middle, half), pen.canvas.width - half) - middle) / zoom;
}

/** The canvas is mirrored so that y points up, which text and images must undo. */
function paintUpright(
  pen: CanvasRenderingContext2D,
  shape: Shape,
  arena: Arena,
  images: ImageSource,
): void {
  const { x = 0, y = 0, width = 0, height = 0 } = shape;
  pen.scale(1, -1);
  const image = shape.href === undefined ? undefined : images(shape.href);
  if (image !== undefined) {
    pen.drawImage(image, x, -y - height, width, height);
  } else if (shape.text !== undefined && shape.fill !== undefined) {
    const { size = 12, min_pixels: pixels = 0 } = shape;
    const least = (pixels * arena.width) / (arena.shownWidth ?? pen.canvas.width);
    pen.font = `600 ${Math.max(size, least)}px system-ui, sans-serif`;
    pen.textAlign = shape.align ?? "left";
    pen.fillText(shape.text, least > size ? x + shiftToFit(pen, shape.text) : x, -y);
  }
  pen.scale(1, -1);
}

function paintShape(
  pen: CanvasRenderingContext2D,
  shape: Shape,
  arena: Arena,
  images: ImageSource,
): void {
  if (shape.fill !== undefined) pen.fillStyle = shape.fill;
  if (shape.type === "text" || shape.type === "image") {
    paintUpright(pen, shape, arena, images);
    return;
  }
  trace(pen, shape);
  if (shape.fill !== undefined) pen.fill();
  if (shape.stroke !== undefined) {
    pen.strokeStyle = shape.stroke;
    pen.lineWidth = shape.line_width ?? 1;
    pen.stroke();
  }
}

/** Paints over what the canvas holds, with the arena filling it. */
export function paintLayer(
  pen: CanvasRenderingContext2D,
  layer: Layer,
  arena: Arena,
  periods: number,
  images: ImageSource,
): void {
  const zoom = pen.canvas.width / arena.width;
  pen.lineJoin = "round";
  for (const id of Object.keys(layer).sort()) {
    const { x = 0, y = 0, angle = 0, scale = 1, opacity = 1, shapes = [] } = layer[id] ?? {};
    const cos = Math.cos(angle * RADIANS) * scale * zoom;
    const sin = Math.sin(angle * RADIANS) * scale * zoom;
    pen.setTransform(cos, -sin, -sin, -cos, x * zoom, pen.canvas.height - y * zoom);
    for (const drawn of shapes) {
      const shape = animated(drawn, periods);
      pen.globalAlpha = opacity * (shape.opacity ?? 1);
      paintShape(pen, shape, arena, images);
    }
  }
  pen.resetTransform();
}
