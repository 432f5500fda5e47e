import { Readable } from 'node:stream';
import type { Provenance } from '@/lib/data/research/comparison';
import { withCells } from '@/lib/formats/tables/csv';
import type { Course } from '@/lib/store/accounts/access';

/** Columns that say which run a download came from. They are named so that no importer mistakes them for a quiz's. */
export type DownloadStamp = Record<string, string | number>;

export function stampOf(
  { fingerprint, version }: Provenance,
  settings: string,
  seed: string | number,
): DownloadStamp {
  return { run_settings: settings, run_seed: seed, data_fingerprint: fingerprint, misstep_version: version };
}

/** A simulated course's files say so in their name and in their content, which outlasts a renaming. */
export function stampFor(course: Course, stamp: DownloadStamp = {}): DownloadStamp {
  return course.simulated ? { ...stamp, data: 'simulated' } : stamp;
}

/** The file name and stamp with which a chart is saved. */
export function chartFile(course: Course, name: string, stamp: DownloadStamp) {
  return { name: fileName(course, name), stamp: stampFor(course, stamp) };
}

export function fileName(course: Course, name: string): string {
  return course.simulated ? `simulated-${name}` : name;
}

/** CSV, whole or in pieces of whole rows, gets the stamp as further columns. Anything else is sent as JSON. */
export function download(
  course: Course,
  name: string,
  content: string | AsyncIterable<string> | object,
  stamp?: DownloadStamp,
): Response {
  if (typeof content !== 'string' && !(Symbol.asyncIterator in content)) {
    const json = JSON.stringify(course.simulated ? { simulated: true, ...content } : content, null, 2);
    return attachment(course, name, 'application/json', json);
  }
  const rows = stamped(typeof content === 'string' ? [content] : content, stampFor(course, stamp));
  const stream = Readable.toWeb(Readable.from(rows, { objectMode: false }));
  return attachment(course, name, 'text/csv', stream as ReadableStream);
}

export function attachment(course: Course, name: string, type: string, body: BodyInit): Response {
  return new Response(body, {
    headers: {
      'Content-Type': `${type}; charset=utf-8`,
      'Content-Disposition': `attachment; filename="${fileName(course, name)}"`,
      'Cache-Control': 'no-store',
    },
  });
}

async function* stamped(pieces: Iterable<string> | AsyncIterable<string>, stamp: DownloadStamp) {
  const [names, cells] = [Object.keys(stamp), Object.values(stamp)];
  let headed = false;
  for await (const piece of pieces) {
    const headerEnd = headed ? 0 : (/^(?:"[^"]*"|[^"\n])*\n/.exec(piece)?.[0].length ?? 0);
    headed = true;
    if (names.length === 0) yield piece;
    else yield withCells(piece.slice(0, headerEnd), names) + withCells(piece.slice(headerEnd), cells);
  }
}

/** A number for a spreadsheet's cell, which is left empty where the value is missing. */
export function rounded(value = NaN): number {
  return Math.round(value * 100) / 100;
}
