// Signed-in people read and label one course while an import is added to it and a network trains on it.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { group } from 'd3-array';
import { table } from '@/bench/table';
import { postgresUrl, read } from '@/lib/store/db/connection';
import { Labeller } from '@/tests/harness/labeller';
import { School, simulate } from '@/tests/harness/school';
import { ADMINISTRATOR, form, Visitor } from '@/tests/harness/visitor';

/** Of every ten people. */
const ROLES = [
  'teacher',
  'expert',
  'teacher',
  'expert',
  'researcher',
  'teacher',
  'expert',
  'teacher',
  'expert',
  'teacher',
];
/** Each waits up to twice this long between one answer and their next request. */
const THINKING_MS = 3000;
const LEAST_SECONDS = 60;
const MOST_SECONDS = 300;

export async function load(users = '50'): Promise<void> {
  const [first, added] = [simulate(1500, 300, 100), simulate(3000, 300, 100, 'New ')];
  const school = await School.open();
  const id = await school.addCourse(first);
  const labeller = await Labeller.of(id);
  const people = [];
  for (let i = 0; i < Number(users); i++) people.push(await admit(school, id, i));

  const timings: { what: string; ms: number; import: boolean; training: boolean }[] = [];
  const errors: string[] = [];
  const now = { import: false, training: false, over: false };
  const working = people.map(async ({ role, visitor, pages }) => {
    while (!(await setTimeout(Math.random() * 2 * THINKING_MS).then(() => now.over))) {
      const labels = role === 'expert' && Math.random() < 0.7;
      const [start, during] = [performance.now(), { ...now }];
      const request = labels
        ? labeller.label(visitor)
        : open(visitor, pages[Math.floor(Math.random() * pages.length)]);
      await request.catch((error: unknown) => errors.push(String(error)));
      timings.push({ what: labels ? 'Label' : `Page of ${role}s`, ms: performance.now() - start, ...during });
    }
  });

  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  await school.runAgain(id);
  await school.admin.upload(id, added.files);
  let trained = 0;
  while (seconds() < MOST_SECONDS && (seconds() < LEAST_SECONDS || now.import || trained < 20)) {
    await setTimeout(500);
    const running = await read().run.findMany({
      where: { status: 'running' },
      select: { kind: true, progress: true },
    });
    now.import = running.some(({ kind }) => kind === 'import');
    now.training = running.some(({ progress }) =>
      /train/i.test((progress as { stage: string } | null)?.stage ?? ''),
    );
    if (now.training) trained += 0.5;
  }
  now.over = true;
  await Promise.all(working);

  const title = `${users} people for ${Math.round(seconds())} s on ${postgresUrl() ? 'PostgreSQL' : 'SQLite'}`;
  const row = table(title, [
    'Request',
    'All',
    'During the import',
    'During training',
    'Median ms',
    '95% ms',
    'Slowest ms',
  ]);
  for (const [what, all] of [...group(timings, (timing) => timing.what)].sort()) {
    const sorted = all.map(({ ms }) => Math.round(ms)).sort((a, b) => a - b);
    const during = (['import', 'training'] as const).map(
      (work) => all.filter((timing) => timing[work]).length,
    );
    row(
      what,
      all.length,
      ...during,
      ...[0.5, 0.95, 1].map((share) => sorted[Math.ceil(share * all.length) - 1]),
    );
  }
  const lost = await labeller.lost(school.admin);
  console.log(`\n${errors.length} errors. ${lost.length} of ${labeller.acknowledged.length} labels lost.`);

  assert.deepEqual([errors, lost], [[], []]);
  assert.doesNotMatch(school.misstep.output(), /failed|fault|Error/);
  assert(timings.some((timing) => timing.import) && timings.some((timing) => timing.training));
  assert.equal((await school.shown(id)).responses, first.responses + added.responses);
}

/** Invites the `i`th person, who joins by their link. A teacher gets a class of their own. */
export async function admit({ admin }: School, id: string, i: number) {
  const role = ROLES[i % ROLES.length];
  const person = { ...ADMINISTRATOR, name: `Person ${i}`, email: `person${i}@school.test` };
  const { link = '' } = await admin.act('/admin/accounts', 'invite', form(person));
  const user = await read().user.findUniqueOrThrow({ where: { email: person.email } });
  const classes = await read().class.findMany({
    where: { courseId: id },
    include: { students: { take: 3 } },
    orderBy: { id: 'asc' },
  });
  const own = classes[i % classes.length];
  const membership = form({ user: user.id, role, class: role === 'teacher' ? [own.id] : [] });
  await admin.act(`/courses/${id}/settings`, 'saveRoles', id, membership);
  const pages = {
    teacher: [
      ...['', '/heat-map', '/reteach'].map((page) => `classes/${own.id}${page}`),
      ...own.students.map((student) => `students/${student.id}`),
      'questions',
    ],
    expert: ['review', 'clusters', 'clusters/1', 'library', 'map'],
  }[role] ?? ['runs', 'runs/1', 'clusters', 'downloads/labels.csv'];
  return {
    role,
    visitor: await new Visitor(admin.address).join(link),
    pages: pages.map((page) => `/courses/${id}/${page}`),
  };
}

async function open(visitor: Visitor, address: string): Promise<void> {
  // A page that has begun to stream can only tell of an error in its body.
  assert.doesNotMatch(await visitor.page(address), /data-dgst|\d:E\{/, `${address} broke off.`);
}
