'use client';

import { useRef, type ReactNode } from 'react';

interface Props {
  title: string;
  saved?: { name: string; stamp: object };
  table: ReactNode;
  children: ReactNode;
}

/** A chart's caption, the table behind it, and the button that saves it as SVG. */
export function ChartFrame({ title, saved, table, children }: Props) {
  const figure = useRef<HTMLElement>(null);

  function save({ name, stamp }: NonNullable<Props['saved']>) {
    const svg = figure.current?.querySelector('svg')?.cloneNode(true) as SVGSVGElement;
    for (const [tag, textContent] of [
      ['metadata', JSON.stringify(stamp)],
      ['title', title],
    ]) {
      svg.prepend(Object.assign(document.createElementNS(svg.namespaceURI, tag), { textContent }));
    }
    const href = URL.createObjectURL(
      new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' }),
    );
    Object.assign(document.createElement('a'), { href, download: `${name}.svg` }).click();
    URL.revokeObjectURL(href);
  }

  return (
    <figure ref={figure} className="flex w-full max-w-xl flex-col gap-1">
      <figcaption className="flex min-h-7 items-center justify-between gap-3 font-medium">
        {title}
        {saved && (
          <button
            type="button"
            aria-label={`Save as SVG: ${title}`}
            className="button button-small"
            onClick={() => save(saved)}
          >
            <span aria-hidden>↓</span> SVG
          </button>
        )}
      </figcaption>
      {children}
      <details className="print:hidden">
        <summary className="text-xs text-soft">Show as a table</summary>
        {table}
      </details>
    </figure>
  );
}
