// npm run bench -- commands SIZE...: times the file commands. A SIZE is one of sizes.ts, or a folder of files.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Report } from '@/lib/data/analysis';
import { misstep } from './command-line';
import { folderOf } from './sizes';
import { table } from './table';

export function commands(...sizes: string[]): void {
  const row = table('The command line: seconds, and peak MB', [
    ...['Course', 'Responses', 'inspect', 'MB', 'analyze', 'MB'],
    ...['ARI', 'Seconds by stage'],
  ]);
  for (const size of sizes) {
    const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'misstep-commands-'));
    try {
      const folder = folderOf(size, path.join(scratch, 'course'));
      const present = (...names: string[]) =>
        names.map((name) => path.join(folder, name)).filter(fs.existsSync);
      const files = present('responses.csv', 'questions.csv');
      const scoring = present('labels.csv').flatMap((file) => ['--score-against', file]);
      const inspect = misstep('inspect', ...files);
      const analyze = misstep('analyze', ...files, ...scoring, '--out', scratch);
      const report = JSON.parse(fs.readFileSync(path.join(scratch, 'metrics.json'), 'utf8')) as Report;
      const { total, ...stages } = report.timings;
      const parts = Object.entries({ ...stages, 'files and diagnoses': analyze.seconds - total });
      row(
        path.basename(size),
        report.data.responses.toLocaleString('en'),
        ...[inspect, analyze].flatMap(({ seconds, peakMb }) => [seconds.toFixed(1), peakMb]),
        report.clustering?.ari,
        parts.map(([stage, seconds]) => `${stage} ${seconds.toFixed(1)}`).join(', '),
      );
    } finally {
      fs.rmSync(scratch, { recursive: true, force: true });
    }
  }
}
