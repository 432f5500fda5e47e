import { rgb } from 'd3-color';
import type { ZoomTransform } from 'd3-zoom';
import { colourOf } from '@/app/_ui/cluster-mark';
import type { Points } from './points';

const GREY = '#8d9097';
const FADED = 0.15;
/** A point's radius in the map's units, and its limits in pixels. */
const RADIUS = 0.7;
const RADIUS_PX = { least: 0.6, shaped: 3, most: 9 };
const MOST_SHAPES = 4000;
const CAPTION = { most: 80, characters: 32, fromRadiusPx: 14, raisedFromPx: 70, height: 12 };

export function paint(
  canvas: HTMLCanvasElement,
  view: ZoomTransform,
  points: Points,
  selected: number[],
): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const size = [width, height].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);

  const { color: ink, backgroundColor: paper } = getComputedStyle(canvas);
  const r = Math.min(RADIUS_PX.most, Math.max(RADIUS_PX.least, RADIUS * view.k));
  const chosen = new Uint8Array(points.x.length);
  for (const i of selected) chosen[i] = 1;
  const colourAt = (i: number) => (chosen[i] ? ink : points.cluster[i] ? colourOf(points.cluster[i]) : GREY);
  if (r < RADIUS_PX.shaped && points.x.length > MOST_SHAPES) paintPixels(context, view, points, r, colourAt);
  else paintShapes(context, view, points, r, colourAt);
  paintCaptions(context, view, points, ink, paper);
}

type Painter = (
  context: CanvasRenderingContext2D,
  view: ZoomTransform,
  points: Points,
  r: number,
  colourAt: (point: number) => string,
) => void;

/** From afar all points are in view, and writing pixels is many times faster than drawing as many shapes. */
const paintPixels: Painter = (context, view, { x, y, matched }, r, colourAt) => {
  const { width, height } = context.canvas;
  const image = context.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const side = Math.max(1, Math.round(2 * r * devicePixelRatio));
  const packed = new Map<string, number>();
  for (let i = 0; i < x.length; i++) {
    const left = Math.round((view.applyX(x[i]) - r) * devicePixelRatio);
    const top = Math.round((view.applyY(y[i]) - r) * devicePixelRatio);
    if (left < 0 || top < 0 || left + side > width || top + side > height) continue;
    const colour = colourAt(i);
    if (!packed.has(colour)) {
      const { r: red, g: green, b: blue } = rgb(colour);
      packed.set(colour, red | (green << 8) | (blue << 16));
    }
    const value = (packed.get(colour) as number) | ((matched[i] ? 255 : 255 * FADED) << 24);
    for (let row = top; row < top + side; row++)
      for (let column = left; column < left + side; column++) pixels[row * width + column] = value;
  }
  context.putImageData(image, 0, 0);
};

const paintShapes: Painter = (context, view, { x, y, matched, decided }, r, colourAt) => {
  const { clientWidth: width, clientHeight: height } = context.canvas;
  for (let i = 0; i < x.length; i++) {
    const [across, down] = [view.applyX(x[i]), view.applyY(y[i])];
    if (across < -r || down < -r || across > width + r || down > height + r) continue;
    context.globalAlpha = matched[i] ? 1 : FADED;
    context.fillStyle = colourAt(i);
    if (decided[i]) context.fillRect(across - 0.85 * r, down - 0.85 * r, 1.7 * r, 1.7 * r);
    else {
      context.beginPath();
      context.arc(across, down, r, 0, 2 * Math.PI);
      context.fill();
    }
  }
  context.globalAlpha = 1;
};

/** Draws the captions that are large enough on the screen and do not overlap a larger one. */
function paintCaptions(
  context: CanvasRenderingContext2D,
  view: ZoomTransform,
  { captions }: Points,
  ink: string,
  paper: string,
): void {
  const { clientWidth: width, clientHeight: height } = context.canvas;
  const taken: { x: number; y: number; half: number }[] = [];
  Object.assign(context, {
    textAlign: 'center',
    textBaseline: 'middle',
    lineJoin: 'round',
    lineWidth: 3,
    fillStyle: ink,
    strokeStyle: paper,
  });
  for (const caption of captions) {
    if (taken.length >= CAPTION.most || caption.r * view.k < CAPTION.fromRadiusPx) break;
    // When zoomed in, a subject's name makes room for the names of its misconceptions.
    const raised = caption.subject && caption.r * view.k > CAPTION.raisedFromPx;
    const [x, y] = view.apply([caption.x, caption.y - (raised ? 0.9 * caption.r : 0)]);
    if (x < 0 || y < 0 || x > width || y > height) continue;
    const text =
      caption.text.length > CAPTION.characters
        ? `${caption.text.slice(0, CAPTION.characters - 1)}…`
        : caption.text;
    context.font = caption.subject ? '600 12px sans-serif' : '11px sans-serif';
    const half = context.measureText(text).width / 2 + 6;
    if (
      taken.some(
        (other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 2 * CAPTION.height,
      )
    )
      continue;
    taken.push({ x, y, half });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }
}
