import { hash, randomUUID } from 'node:crypto';
import { locate } from '@/lib/data/dataset';
import { readCourse } from '@/lib/formats/read-course';
import { setRoles } from '@/lib/store/accounts/roles';
import { createUser } from '@/lib/store/accounts/users';
import { readFindings } from '@/lib/store/course/course-state';
import { createCourse } from '@/lib/store/course/courses';
import { read, write } from '@/lib/store/db/connection';
import { Prisma } from '@/lib/store/db/generated/client';
import { migrate } from '@/lib/store/db/migrate';
import { importUpload } from '@/lib/store/imports/imports';
import { finishRun, loadInput } from '@/lib/store/runs/analyses';
import { claimRun } from '@/lib/store/runs/queue';
import './scratch';

// Importing this gives a test file a real database of its own.
await migrate();

export const admin = await write((tx) =>
  tx.user.create({ data: { name: 'Administrator', email: 'admin@school.test', administrator: true } }),
);

/** A new user with these roles in the course, who teaches the classes of these names. */
export async function userWith(courseId, roles, classes = [], name = 'Someone') {
  const user = await createUser(admin, { name, email: `${randomUUID()}@school.test` });
  const taught = await read().class.findMany({ where: { courseId, name: { in: classes } } });
  await setRoles(admin, courseId, { userId: user.id, roles, classIds: taught.map(({ id }) => id) });
  return user;
}

/** Five questions with options A to C, of which A is right. */
export const QUESTIONS = [
  'question,correct_option,option_A,option_B,option_C',
  ...[1, 2, 3, 4, 5].map((n) => `Q${n},A,${n},${n}0,${n}00`),
].join('\n');

export function upload(courseId, ...texts) {
  const files = texts.map((text, i) => ({ name: `file-${i}.csv`, bytes: Buffer.from(text) }));
  return importUpload(admin, courseId, (known, context) => readCourse(files, known, context));
}

export async function courseWith(...texts) {
  const { id } = await createCourse(admin, { name: 'Test' });
  if (texts.length > 0) await upload(id, ...texts);
  return id;
}

/** The course's queued run. Those that other tests left in the queue are passed over. */
export async function claim(courseId, kind = 'analysis') {
  for (let job; (job = await claimRun(kind));) if (job.courseId === courseId) return job;
  throw new Error('The course has no queued run.');
}

/** "Q2B" as it is stored. */
export const place = (name) => ({ question: Number(name[1]) - 1, position: 'ABCD'.indexOf(name[2]) });

export function nameOf(bank, number) {
  const { question, option } = locate(bank, number);
  return question.id + option.name;
}

/** Ends the course's queued run as if it had found these clusters of options: new ones, unless `numbers` says. `finding` is laid over each. */
export async function finishWith(courseId, clusters, links = [], numbers = [], finding = {}) {
  const job = await claim(courseId);
  const { data, guidance } = await loadInput(job);
  const isLabelled = (name) => guidance.labels.some((label) => label.option === option(name));
  const option = (name) => data.optionStart[place(name).question] + place(name).position;
  const size = data.questionOf.length;
  const analysis = {
    clusters: clusters.map((names) => ({
      status: 'supported',
      members: names.map((name, i) => ({
        option: option(name),
        confidence: isLabelled(name) ? 1 : 0.9 - i / 10,
      })),
      coSelections: [
        { first: option(names[0]), second: option(names[1]), choosers: 9, share: 0.5, baseline: 0.1 },
      ],
      ...finding,
    })),
    ability: { bias: new Float32Array(size), slope: new Float32Array(size) },
    links: {
      start: Int32Array.from(
        { length: size + 1 },
        (_, o) => links.filter(([from]) => option(from) < o).length,
      ),
      other: Int32Array.from(links, ([, to]) => option(to)),
      weight: Float32Array.from(links, ([, , weight]) => weight),
    },
    report: {},
  };
  await finishRun(
    job,
    data,
    analysis,
    clusters.map((_, i) => numbers[i]),
  );
}

/** Each shown cluster's members by its name, or else its number. */
export async function shown(courseId) {
  const { bank, clusters } = await readFindings(admin, courseId);
  return Object.fromEntries(
    clusters.map(({ name, number, members }) => [
      name ?? number,
      members.map(({ option }) => nameOf(bank, option)),
    ]),
  );
}

/** Every row of every table, in one order whichever the database. */
export async function everythingStored(without = []) {
  const tables = Object.values(Prisma.ModelName).filter((name) => !without.includes(name));
  const rowsOf = async (name) =>
    (await read()[name[0].toLowerCase() + name.slice(1)].findMany()).map(textOf).sort();
  return Object.fromEntries(await Promise.all(tables.map(async (name) => [name, await rowsOf(name)])));
}

function textOf(row) {
  const plain = Object.values(row).map((value) =>
    value instanceof Uint8Array ? hash('sha256', value) : value,
  );
  return JSON.stringify(plain);
}
