import { polygonContains } from 'd3-polygon';
import { quadtree } from 'd3-quadtree';
import { pointer, select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import { useEffect, useEffectEvent, useMemo, useRef, useState, type PointerEvent } from 'react';
import { paint } from './paint';
import type { Points } from './points';

interface Props {
  points: Points;
  /** The points that can be pointed at and selected. */
  matches: number[];
  selected: number[];
  /** If true, dragging selects points. Otherwise it pans. */
  lasso: boolean;
  onHover: (point: number) => void;
  onSelect: (points: number[]) => void;
}

type Position = [number, number];

const REACH_PX = 14;
const MOST_ZOOM = 40;

export function MapCanvas({ points, matches, selected, lasso, onHover, onSelect }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [loop, setLoop] = useState<Position[]>([]);
  const behaviour = useMemo(() => zoom<HTMLCanvasElement, unknown>(), []);
  const tree = useMemo(
    () =>
      quadtree(
        matches,
        (i) => points.x[i],
        (i) => points.y[i],
      ),
    [points, matches],
  );

  const draw = useEffectEvent((element: HTMLCanvasElement) =>
    paint(element, zoomTransform(element), points, selected),
  );
  const startsPan = useEffectEvent(
    (event: MouseEvent) => event.type === 'wheel' || !(lasso || event.shiftKey || event.button),
  );
  const fitFirst = useEffectEvent(() => fit());

  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    let frame = 0;
    const redraw = () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => draw(element));
    };
    select(element).call(behaviour.filter((event: MouseEvent) => startsPan(event)).on('zoom', redraw));
    fitFirst();
    const sizes = new ResizeObserver(redraw);
    sizes.observe(element);
    return () => {
      sizes.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [behaviour]);
  useEffect(() => draw(canvas.current as HTMLCanvasElement), [points, selected]);

  function fit() {
    const element = canvas.current as HTMLCanvasElement;
    const shown = matches.length > 0 ? matches : [...points.x.keys()];
    const [[left, right], [top, bottom]] = [points.x, points.y].map((axis) => {
      const sorted = Float32Array.from(shown, (i) => axis[i]).sort();
      return [sorted[0] - 4, sorted[sorted.length - 1] + 4];
    });
    const { clientWidth: width, clientHeight: height } = element;
    const scale = Math.min(MOST_ZOOM / 2, width / (right - left), height / (bottom - top));
    const whole = zoomIdentity
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-(left + right) / 2, -(top + bottom) / 2);
    behaviour.scaleExtent([Math.min(0.2, scale), MOST_ZOOM]).transform(select(element), whole);
  }

  function nearest(event: PointerEvent<HTMLCanvasElement>) {
    const view = zoomTransform(event.currentTarget);
    return tree.find(...view.invert(pointer(event.nativeEvent, event.currentTarget)), REACH_PX / view.k);
  }

  function onPointerDown(event: PointerEvent<HTMLCanvasElement>) {
    onPointerMove(event);
    if (!lasso && !event.shiftKey) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setLoop([pointer(event.nativeEvent, event.currentTarget)]);
  }

  function onPointerMove(event: PointerEvent<HTMLCanvasElement>) {
    const at = pointer(event.nativeEvent, event.currentTarget);
    const point = loop.length > 0 ? undefined : nearest(event);
    if (loop.length > 0) setLoop((drawn) => [...drawn, at]);
    if (point !== undefined) onHover(point);
  }

  function onPointerUp({ currentTarget }: PointerEvent<HTMLCanvasElement>) {
    if (loop.length === 0) return;
    const polygon = loop.map((corner) => zoomTransform(currentTarget).invert(corner));
    onSelect(matches.filter((i) => polygonContains(polygon, [points.x[i], points.y[i]])));
    setLoop([]);
  }

  const zoomBy = (factor: number) => behaviour.scaleBy(select(canvas.current as HTMLCanvasElement), factor);
  return (
    <div className="card relative overflow-hidden">
      <canvas
        ref={canvas}
        role="img"
        aria-label="Map of the wrong options. The list of clusters holds the same."
        className={`block h-[calc(100vh-13.5rem)] min-h-80 w-full touch-none bg-card ${lasso ? 'cursor-crosshair' : 'cursor-grab'}`}
        {...{ onPointerDown, onPointerMove, onPointerUp }}
        onPointerCancel={() => setLoop([])}
      />
      <svg aria-hidden className="pointer-events-none absolute inset-0 size-full">
        <polygon points={loop.join(' ')} className="fill-accent/10 stroke-accent" />
      </svg>
      <div className="absolute top-2 right-2 flex gap-1">
        <button type="button" className="button button-small" aria-label="Zoom in" onClick={() => zoomBy(2)}>
          +
        </button>
        <button
          type="button"
          className="button button-small"
          aria-label="Zoom out"
          onClick={() => zoomBy(0.5)}
        >
          −
        </button>
        <button type="button" className="button button-small" onClick={fit}>
          Fit
        </button>
      </div>
    </div>
  );
}
