// npm run bench -- DATA [SECTION...] measures quality, where DATA holds eedi, eedi-bank, assist2009 and planted.
// npm run bench -- speed SIZE... times every feature as users reach it. docs/benchmarks.md has the results.
import path from 'node:path';
import { ablation, recovery } from './ablation';
import { commands } from './commands';
import { loadCourse, type Courses } from './courses';
import { devices } from './devices';
import { diagnosis } from './diagnosis';
import { falseAlarms } from './false-alarms';
import { labelling } from './labelling';
import { pages } from './pages/pages';
import { paperStudy } from './paper-study';
import { prediction } from './prediction';
import { pytorch } from './pytorch';
import { reteaching } from './reteaching';
import { SIZES } from './sizes';
import { suggestions } from './suggestions';
import { targets } from './targets';

const SECTIONS = new Map<string, (courses: Courses, folder: string) => unknown>([
  ['targets', targets],
  ['false-alarms', falseAlarms],
  ['suggestions', suggestions],
  ['labelling', labelling],
  ['ablation', ablation],
  ['recovery', recovery],
  ['paper', paperStudy],
  ['diagnosis', diagnosis],
  ['reteaching', reteaching],
  ['prediction', prediction],
  ['pytorch', pytorch],
  ['devices', devices],
]);

async function speed(...sizes: string[]) {
  commands(...sizes);
  for (const size of sizes) {
    console.log(`\n## The dashboard: ${path.basename(size)}`);
    await pages(size);
  }
}

const TIMINGS = new Map<string, (...args: string[]) => unknown>(Object.entries({ speed, commands, pages }));

const [first, ...asked] = process.argv.slice(2);
const timing = TIMINGS.get(first);
if (timing && asked.length > 0) {
  await timing(...asked);
} else if (first && !timing && asked.every((name) => SECTIONS.has(name))) {
  for (const name of asked.length > 0 ? asked : SECTIONS.keys())
    await SECTIONS.get(name)?.((course) => loadCourse(path.join(first, course)), first);
} else {
  console.error(`Usage: npm run bench -- DATA [${[...SECTIONS.keys()].join('|')}]...`);
  console.error(
    `       npm run bench -- ${[...TIMINGS.keys()].join('|')} ${Object.keys(SIZES).join('|')}|FOLDER...`,
  );
  process.exitCode = 1;
}
