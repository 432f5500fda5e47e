// A running Misstep with an administrator. Drills act through its pages, and look in its database for the outcome.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { readResponses } from '@/lib/store/course/course-state';
import { read } from '@/lib/store/db/connection';
import type { RunKind } from '@/lib/store/runs/queue';
import { ACTIVE } from '@/lib/store/runs/runs';
import type { Launched, LaunchOptions } from './dashboard';
import { atTheEnd, launch, scratchFolder, until } from './scratch';
import { scratchDatabase } from './scratch-database';
import { form, Visitor } from './visitor';

export type Simulated = ReturnType<typeof simulate>;

/** The files of `misstep simulate`. One seed gives one bank, so a `cohort` can be added to another's course. */
export function simulate(students: number, questions: number, each: number, cohort = '') {
  const folder = scratchFolder();
  const settings = { students, questions, 'responses-per-student': each, out: folder };
  const options = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  execFileSync(process.execPath, ['bin/misstep.js', 'simulate', ...options], { stdio: 'pipe' });
  const text = (name: string) => fs.readFileSync(path.join(folder, name), 'utf8');
  const files = [
    new File([text('questions.csv')], 'questions.csv'),
    new File([text('responses.csv').replace(/\n(?=.)/g, `\n${cohort}`)], 'responses.csv'),
  ];
  return { files, students, responses: students * each };
}

export class School {
  private constructor(
    public misstep: Launched,
    readonly admin: Visitor,
  ) {}

  /** On PostgreSQL where MISSTEP_TEST_POSTGRESQL names a server. A process can open only one. */
  static async open(folder = scratchFolder(), options: Partial<LaunchOptions> = {}): Promise<School> {
    const { url, drop } = await scratchDatabase();
    atTheEnd(drop);
    Object.assign(process.env, { MISSTEP_DATA_DIR: folder, DATABASE_URL: url });
    const misstep = launch({ ...options, folder, env: { DATABASE_URL: url } });
    return new School(misstep, await new Visitor(await misstep.address()).join(await misstep.firstLink()));
  }

  /** Ends what is left of it, which must leave no process behind, and starts it on the same data and port. */
  async restart(settings: Record<string, string> = {}): Promise<void> {
    const { child, ended, folder } = this.misstep;
    child.kill();
    let gone = false;
    void ended.then(() => (gone = true));
    await until('all of its processes have ended', () => gone, 10);
    const env = { DATABASE_URL: process.env.DATABASE_URL ?? '', ...settings };
    this.misstep = launch({ folder, env, port: Number(new URL(this.admin.address).port) });
    await this.misstep.address();
  }

  /** Resolves to its id: once it is analysed, if it has files. */
  async addCourse(course?: Simulated): Promise<string> {
    const { next = '' } = await this.admin.act('/', 'addCourse', form({ name: 'Simulated' }));
    const id = next.split('/')[2];
    if (!course) return id;
    await this.admin.upload(id, course.files);
    assert.equal((await this.ended(id, 'import')).status, 'finished');
    assert.equal((await this.ended(id, 'analysis')).status, 'finished');
    return id;
  }

  async runAgain(id: string): Promise<void> {
    await this.admin.act(`/courses/${id}/runs`, 'runAgain', id);
  }

  async cancelAnalysis(id: string): Promise<void> {
    const run = await this.lastRun(id, 'analysis');
    if (run) await this.admin.act(`/courses/${id}/runs`, 'stopRun', id, run.number);
  }

  async lastRun(courseId: string, kind: RunKind) {
    const run = await read().run.findFirst({ where: { courseId, kind }, orderBy: { number: 'desc' } });
    return run && { ...run, stage: (run.progress as { stage: string } | null)?.stage };
  }

  ended(id: string, kind: RunKind) {
    return until(`the ${kind} has ended`, async () => {
      const run = await this.lastRun(id, kind);
      return run && !ACTIVE.includes(run.status) && run;
    });
  }

  /** What the course's pages are drawn from. */
  async shown(id: string): Promise<{ students: number; responses: number }> {
    const { data } = await readResponses({ id: '', administrator: true }, id);
    return { students: data.students.length, responses: data.answer.length };
  }
}
