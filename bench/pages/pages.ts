// npm run bench -- pages SIZE [KEPT]: times the dashboard over HTTP, from the upload to each page and decision.
// SIZE is class, school, platform or a folder of files. A data folder KEPT is reused, without its upload and run.
// REPEATS in the environment sets the number of requests of each kind.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { percent, table } from '@/bench/table';
import { startMisstep } from '@/tests/harness/dashboard';
import { ADMINISTRATOR, form, Visitor } from '@/tests/harness/visitor';
import { Remote } from './remote';
import { filesOf } from './sizes';
import { watched } from './usage';
import { visitsOf, type Visit } from './visits';

const TARGET_MS = 200;
const REPEATS = Number(process.env.REPEATS ?? 20);
const QUIZZES = 3;

export async function pages(size = 'school', kept?: string): Promise<void> {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'misstep-pages-'));
  const folder = kept ?? path.join(scratch, 'data');
  try {
    if (!fs.existsSync(folder)) await fill(folder, await filesOf(size, scratch));
    await visit(folder);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

async function withMisstep(
  folder: string,
  work: (visitor: Visitor, misstep: ReturnType<typeof startMisstep>, pid: number) => Promise<void>,
) {
  const misstep = startMisstep({ folder });
  try {
    await work(new Visitor(await misstep.address()), misstep, misstep.child.pid ?? 0);
  } finally {
    misstep.child.kill('SIGINT');
    await misstep.ended;
  }
}

function steps(title: string, pid: number) {
  const row = table(title, ['Step', 'Seconds', "Web server's peak MB", "Run's peak MB"]);
  return async (name: string, work: () => Promise<unknown>) => {
    const { seconds, server, worker } = await watched(pid, work);
    row(name, seconds.toFixed(2), server, worker || '');
  };
}

function fill(folder: string, files: Record<string, Blob>) {
  return withMisstep(folder, async (visitor, misstep, pid) => {
    await visitor.join(await misstep.firstLink());
    const { next = '' } = await visitor.act('/', 'addCourse', form({ name: 'Benchmark' }));
    const remote = new Remote(visitor, next.split('/')[2]);
    const step = steps('From the files to the clusters', pid);
    let upload = '';
    await step('Send', async () => (upload = await remote.send(files)));
    await step('Preview', () => remote.read(upload, false));
    await step('Import', () => remote.read(upload, true));
    await step('Run', () => remote.awaitRun(1));
    console.log(`\n${/Added [^<]*/.exec(await visitor.page(`${remote.home}/data`))?.[0] ?? ''}`);
  });
}

/** On a server that has just started, so that nothing is at hand from the upload. */
function visit(folder: string) {
  return withMisstep(folder, async (visitor, _, pid) => {
    await visitor.act('/sign-in', 'enter', form(ADMINISTRATOR));
    const remote = new Remote(visitor, /\/courses\/(\w+)/.exec(await visitor.page('/'))?.[1] ?? '');
    await remote.stopRuns();
    const { lists, findIds, details, rare, quiz } = visitsOf(remote, Date.now() % 2 ** 31);

    const first = await timed(lists, 1);
    await findIds();
    for (const [name, times] of await timed(details, 1)) first.set(name, times);
    const visits = { ...lists, ...details };
    const [idle, busy] = [new Map<string, number[]>(), new Map<string, number[]>()];
    const memory = await watched(pid, async () => {
      await timed(visits, REPEATS, idle);
      await timed(visits, REPEATS, busy, { before: () => remote.queueRun(), recover: findIds });
    });
    await remote.stopRuns();
    report(first, idle, busy);
    console.log(`The web server's peak was ${memory.server} MB.`);

    const step = steps('Work on the whole course, and new quizzes of 10 questions for one class', pid);
    for (const [name, prepare] of Object.entries(rare)) await step(name, await prepare());
    for (let i = 0; i < QUIZZES; i++) {
      const { file, overview } = await quiz();
      await step('Import a quiz', async () => remote.read(await remote.send({ 'quiz.csv': file }), true));
      await step("The class's overview after it", () => visitor.page(overview));
    }
    await remote.stopRuns();
  });
}

/** Goes round all kinds of request in turn, so that pages are also met just after decisions. */
async function timed(
  visits: Record<string, Visit>,
  rounds: number,
  times = new Map<string, number[]>(),
  duringRuns?: Record<'before' | 'recover', () => Promise<void>>,
) {
  for (let round = 0; round < rounds; round++) {
    await duringRuns?.before();
    for (const [name, prepare] of Object.entries(visits)) {
      const time = await timeOf(prepare).catch(async (error: unknown) => {
        if (!duringRuns) throw error;
        // A run that has just ended may have replaced the cluster that was asked for.
        await duringRuns.recover();
        return timeOf(prepare);
      });
      times.set(name, [...(times.get(name) ?? []), time]);
    }
  }
  return times;
}

async function timeOf(prepare: Visit): Promise<number> {
  const request = await prepare();
  const start = performance.now();
  await request();
  return performance.now() - start;
}

function report(...[first, idle, busy]: Map<string, number[]>[]): void {
  const quantile = (times: number[] = [], share: number) =>
    Math.round(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]);
  const figures = (times?: number[]) => [quantile(times, 0.5), quantile(times, 0.95)];
  const row = table(`Milliseconds to the last byte, ${REPEATS} requests each`, [
    ...['Request', 'First after the start', 'Median', '95%'],
    ...['Median during a run', '95% during a run'],
  ]);
  for (const [name, times] of first)
    row(name, quantile(times, 1), ...figures(idle.get(name)), ...figures(busy.get(name)));
  const all = [first, idle, busy].map((times) => [...times.values()].flat());
  row('All', '', ...figures(all[1]), ...figures(all[2]));
  const [cold, calm, running] = all.map((times) =>
    percent(times.filter((time) => time <= TARGET_MS).length / times.length),
  );
  console.log(
    `\nWithin ${TARGET_MS} ms: ${cold} of first requests, ${calm} of later ones, ${running} during a run.`,
  );
}
