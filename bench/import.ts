// npx tsx bench/import.ts [STUDENTS]: imports 100 simulated responses a student through the real dashboard.
// Memory is read from /proc, so it needs Linux.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { PIECE_BYTES } from '@/lib/data/importing';
import { startMisstep } from './drills/dashboard';
import { form, Visitor } from './drills/visitor';
import { table } from './table';

const students = Number(process.argv.at(2) ?? 150_000);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'misstep-import-'));
const size = {
  students,
  'responses-per-student': 100,
  questions: Math.max(200, students * 0.18),
  subjects: Math.max(5, students / 500),
};
const options = Object.entries(size).flatMap(([name, value]) => [`--${name}`, String(Math.round(value))]);
execFileSync(process.execPath, ['bin/misstep.js', 'simulate', '--out', folder, ...options], {
  stdio: 'inherit',
});

const misstep = startMisstep({ folder: path.join(folder, 'data') });
try {
  const visitor = await new Visitor(await misstep.address()).join(await misstep.firstLink());
  const { next: data = '' } = await visitor.act('/', 'addCourse', form({ name: 'Large' }));
  const course = data.split('/')[2];
  const row = table(`${(students * 100).toLocaleString('en')} responses`, [
    'Step',
    'Seconds',
    "Worker's CPU seconds",
    "Worker's peak MB",
    "Web server's peak MB",
  ]);

  let start = performance.now();
  const id = await send(visitor, `/courses/${course}/imports`);
  row(
    'Send',
    Math.round((performance.now() - start) / 1000),
    '',
    '',
    usageOf(misstep.child.pid ?? 0).megabytes,
  );
  for (const step of ['Preview', 'Import']) {
    start = performance.now();
    await visitor.act(`${data}/${id}`, 'replyTo', course, id, {}, step === 'Import');
    const { megabytes, seconds } = await follow(visitor, `/courses/${course}/imports/${id}`);
    const server = usageOf(misstep.child.pid ?? 0).megabytes;
    row(step, Math.round((performance.now() - start) / 1000), seconds, megabytes, server);
  }
  console.log(`\n${/Added [^<]*/.exec(await visitor.page(data))?.[0] ?? 'Nothing was imported.'}`);
} finally {
  misstep.child.kill('SIGINT');
  await misstep.ended;
  fs.rmSync(folder, { recursive: true, force: true });
}

async function send(visitor: Visitor, address: string): Promise<string> {
  const names = ['questions.csv', 'responses.csv'];
  const files = await Promise.all(names.map((name) => fs.openAsBlob(path.join(folder, name))));
  const post = async (to: string, body: string | ArrayBuffer) => {
    const response = await visitor.fetch(to, { method: 'POST', body });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as { id: string };
  };
  const { id } = await post(address, JSON.stringify(files.map(({ size }, i) => ({ name: names[i], size }))));
  const whole = new Blob(files);
  for (let piece = 0; piece * PIECE_BYTES < whole.size; piece++)
    await post(
      `${address}/${id}?piece=${piece}`,
      await whole.slice(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES).arrayBuffer(),
    );
  return id;
}

/** Waits for the worker, and resolves to what its busiest process last had used. */
async function follow(visitor: Visitor, address: string) {
  let most = { megabytes: 0, seconds: 0 };
  for (;;) {
    const response = await visitor.fetch(address);
    if (!response.ok || !((await response.json()) as { working?: object }).working) return most;
    for (const usage of childrenOf(misstep.child.pid ?? 0)
      .flatMap(childrenOf)
      .map(usageOf))
      if (usage.megabytes >= most.megabytes) most = usage;
    await setTimeout(200);
  }
}

function proc(pid: number, file: string): string {
  try {
    return fs.readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    // It has just ended.
    return '';
  }
}

function childrenOf(pid: number): number[] {
  return proc(pid, `task/${pid}/children`).split(' ').filter(Boolean).map(Number);
}

function usageOf(pid: number) {
  const [user = 0, system = 0] =
    proc(pid, 'stat').split(') ').at(1)?.split(' ').slice(11, 13).map(Number) ?? [];
  const kilobytes = Number(/VmHWM:\s*(\d+)/.exec(proc(pid, 'status'))?.[1] ?? 0);
  return { megabytes: Math.round(kilobytes / 1024), seconds: Math.round((user + system) / 100) };
}
