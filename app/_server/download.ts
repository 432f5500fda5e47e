import Papa from 'papaparse';
import type { Course } from '@/lib/db/access';

/** A simulated course's files say so in their name and in their content, which outlasts a renaming. */
export function download(course: Course, name: string, content: string | object): Response {
  const isCsv = typeof content === 'string';
  const body = isCsv
    ? course.simulated
      ? withSimulatedColumn(content)
      : content
    : JSON.stringify(course.simulated ? { simulated: true, ...content } : content, null, 2);
  return new Response(body, {
    headers: {
      'Content-Type': `${isCsv ? 'text/csv' : 'application/json'}; charset=utf-8`,
      'Content-Disposition': `attachment; filename="${course.simulated ? 'simulated-' : ''}${name}"`,
      'Cache-Control': 'no-store',
    },
  });
}

/** The cells are already safe against formulas, and are written back as they are. */
function withSimulatedColumn(csv: string): string {
  const { data: rows } = Papa.parse<string[]>(csv, { delimiter: ',', skipEmptyLines: true });
  const marked = rows.map((row, i) => [...row, i === 0 ? 'data' : 'simulated']);
  return `${Papa.unparse(marked, { newline: '\n', quotes: (cell: string) => /[;\t]/.test(cell) })}\n`;
}

/** For a cell, which is empty where the value is missing. */
export function rounded(value = NaN): number {
  return Math.round(value * 100) / 100;
}
