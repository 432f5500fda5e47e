// Kills each process with SIGKILL at each bad moment, while an expert goes on labelling.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { read } from '@/lib/store/db/connection';
import type { PrismaClient } from '@/lib/store/db/generated/client';
import { Labeller } from './labeller';
import { School, type Simulated } from './school';
import { until } from './scratch';

export const VICTIMS = ['computation', 'worker', 'web server', 'everything'] as const;
export const MOMENTS = ['reading an import', 'storing an import', 'a run', 'labelling'] as const;
type Victim = (typeof VICTIMS)[number];
type Moment = (typeof MOMENTS)[number];

export async function openRange(labelled: Simulated, imported: Simulated) {
  const school = await School.open();
  const courseId = await school.addCourse(labelled);
  return { school, courseId, imported, labeller: await Labeller.of(courseId) };
}

/** Throws unless all is well afterwards. Resolves to what became of the import or the run. */
export async function killOnce(range: Awaited<ReturnType<typeof openRange>>, victim: Victim, moment: Moment) {
  const { school, labeller, imported } = range;
  const kind = moment.endsWith('import') ? 'import' : 'analysis';
  const id = kind === 'import' ? await school.addCourse() : range.courseId;
  const takesPages = victim === 'web server' || victim === 'everything';
  const state = { killed: false };
  const labelling = (async () => {
    while (!state.killed) await labeller.label(school.admin);
  })().catch((error: unknown) => assert(state.killed && takesPages, error as Error));

  if (kind === 'import') await school.admin.upload(id, imported.files);
  if (moment === 'a run') await school.runAgain(id);
  await reach(school, id, moment);
  state.killed = true;
  kill(school, victim);
  // An open connection would spare SQLite its recovery.
  await (read() as PrismaClient).$disconnect();
  await labelling;
  if (takesPages) await school.restart();

  const none = { students: 0, responses: 0 };
  const all = { students: imported.students, responses: imported.responses };
  if (kind === 'import') assert([none, all].map(textOf).includes(textOf(await school.shown(id))));
  const { status, attempts, failure } = await school.ended(id, kind);
  assert(
    status === 'finished' || (victim === 'computation' && failure?.includes('SIGKILL')),
    failure ?? status,
  );
  if (kind === 'import') {
    assert.deepEqual(await school.shown(id), status === 'finished' ? all : none);
    if (status === 'finished')
      assert.equal(await read().student.count({ where: { courseId: id } }), all.students);
    await school.cancelAnalysis(id);
  }
  await until('it is healthy', async () => (await school.admin.fetch('/health')).ok, 20);
  assert.deepEqual(await labeller.lost(school.admin), []);
  if (moment === 'labelling') return undefined;
  return status === 'failed' ? 'failed' : attempts > 1 ? 'taken up again' : 'just finished';
}

const textOf = (value: object) => JSON.stringify(value);

async function reach(school: School, id: string, moment: Moment): Promise<void> {
  const reached = {
    'reading an import': async () => (await school.lastRun(id, 'import'))?.stage,
    'storing an import': () => read().history.count({ where: { import: { courseId: id } }, take: 1 }),
    'a run': async () => (await school.lastRun(id, 'analysis'))?.stage,
    labelling: () => setTimeout(300, true),
  };
  await until<unknown>(moment, reached[moment], 60);
  await setTimeout(Math.random() * 100);
}

/** The launcher is the web server, and leads a process group that holds only what it started. */
function kill({ misstep }: School, victim: Victim): void {
  const launcher = misstep.child.pid as number;
  const running = (script: string) =>
    execFileSync('ps', ['-A', '-ww', '-o', 'pid=,pgid=,args='], { encoding: 'utf8' })
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .filter(
        ([, group, ...words]) => Number(group) === launcher && words.some((word) => word.endsWith(script)),
      )
      .map(([pid]) => Number(pid));
  const pids = {
    computation: () => running('compute.js'),
    worker: () => running('worker.js'),
    'web server': () => [launcher],
    everything: () => [-launcher],
  }[victim]();
  assert(pids.length > 0, `There is no ${victim} to kill.`);
  for (const pid of pids) process.kill(pid, 'SIGKILL');
}
