// npm run bench -- DATA [SECTION...], where DATA holds eedi, eedi-bank and planted. docs/benchmarks.md has the results.
import path from 'node:path';
import { ablation, recovery } from './ablation';
import { loadCourse, type Courses } from './courses';
import { diagnosis } from './diagnosis';
import { falseAlarms } from './false-alarms';
import { labelling } from './labelling';
import { pages } from './pages/pages';
import { paperStudy } from './paper-study';
import { reteaching } from './reteaching';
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
]);

const [folder, ...asked] = process.argv.slice(2);
if (folder === 'pages') {
  await pages(...asked);
  process.exit();
}
if (!folder || !asked.every((name) => SECTIONS.has(name))) {
  console.error(`Usage: npm run bench -- DATA [${[...SECTIONS.keys()].join('|')}]...`);
  process.exit(1);
}
for (const name of asked.length > 0 ? asked : SECTIONS.keys()) {
  await SECTIONS.get(name)?.((course) => loadCourse(path.join(folder, course)), folder);
}
