import { zipSync } from 'fflate';
import { afterEach, expect, test, vi } from 'vitest';
import { PIECE_BYTES } from '@/lib/data/importing';
import { readCourse } from '@/lib/formats/read-course';
import { AccessError } from '@/lib/store/accounts/access';
import { correctKey } from '@/lib/store/course/keys';
import { read, write } from '@/lib/store/db/connection';
import { applyPlan, listImports, Outdated } from '@/lib/store/imports/imports';
import { planImport } from '@/lib/store/imports/plan';
import * as uploads from '@/lib/store/imports/uploads';
import { eraseStudent } from '@/lib/store/privacy/erasure';
import { textOf } from '@/tests/formats/exports';
import { admin, claim, courseWith, place, QUESTIONS, userWith } from '@/tests/store/fixture';
import { histories } from '@/tests/store/importing';
import { performImport } from '@/workers/import';

afterEach(() => vi.useRealTimers());

async function send(courseId, files) {
  const contents = Object.values(files).map((content) => Buffer.from(content));
  const sizes = Object.keys(files).map((name, i) => ({ name, size: contents[i].length }));
  const id = await uploads.beginUpload(admin, courseId, sizes);
  const whole = Buffer.concat(contents);
  for (let piece = 0; piece * PIECE_BYTES < whole.length; piece++)
    await uploads.addPiece(
      admin,
      courseId,
      id,
      piece,
      new Uint8Array(whole.subarray(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES)),
    );
  return id;
}

/** Resolves to the reading, or to nothing once the upload is imported. */
async function submit(courseId, id, replies, apply, onProgress = () => undefined) {
  await uploads.submitUpload(admin, courseId, id, replies, apply);
  await performImport(await claim(courseId, 'import'), onProgress);
  return (await uploads.listUploads(admin, courseId, id)).at(0)?.reading;
}

const pieces = (uploadId) => read().uploadPiece.count({ where: { uploadId } });
const SAM = 'student,question,option\nSam,Q1,B';

test('an upload is previewed, then imported, and its bytes are deleted', async () => {
  const course = await courseWith();
  const padding = `\n${' '.repeat(1000)}`.repeat(PIECE_BYTES / 1000);
  const id = await send(course, { 'a.csv': textOf('grid') + padding, 'b.csv': textOf('google-forms') });
  const fractions = [];
  const { preview } = await submit(course, id, {}, false, ({ fraction }) => fractions.push(fraction));
  expect(preview).toMatchObject({
    students: { all: 3, added: 3 },
    questions: { all: 5 },
    responses: { added: 12 },
  });
  expect([await histories(course), await pieces(id)]).toEqual([{}, 2]);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.length).toBeGreaterThan(10);

  expect(await submit(course, id, { class: '9B' }, true)).toBeUndefined();
  expect([Object.keys(await histories(course)), await pieces(id)]).toEqual([
    ['Zoë Heath', 'Ben Okoro', 'Tess Lund'],
    0,
  ]);
});

test('a doubt that the uploader has not seen stops the import', async () => {
  const course = await courseWith(QUESTIONS, SAM);
  const id = await send(course, { 'again.csv': SAM.replace('B', 'C') });
  expect((await submit(course, id, {}, true)).asks).toContainEqual(
    expect.objectContaining({ id: 'sitting:course' }),
  );
  await submit(course, id, { 'sitting:course': 'new' }, true);
  expect(await histories(course)).toEqual({ Sam: 'Q1B Q1C' });
});

test('columns are asked for once', async () => {
  const course = await courseWith(QUESTIONS);
  const first = await send(course, { 'a.csv': 'Who,What,Picked\nSam,Q1,B' });
  const { asks, preview } = await submit(course, first, {}, false);
  expect(preview).toBeUndefined();
  await submit(
    course,
    first,
    Object.fromEntries(asks.slice(0, 3).map(({ id }, i) => [id, `#${i + 1}`])),
    true,
  );
  await submit(course, await send(course, { 'b.csv': 'WHO;What;Picked\nSam;Q2;C' }), {}, true);
  expect(await histories(course)).toEqual({ Sam: 'Q1B Q2C' });
});

test('images come with their questions', async () => {
  const course = await courseWith();
  const png = Buffer.from(
    '89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b550000000049444154',
    'hex',
  );
  await submit(
    course,
    await send(course, { 'all.zip': zipSync({ 'q.csv': Buffer.from(QUESTIONS), 'images/Q2.png': png }) }),
    {},
    true,
  );
  expect(await read().picture.findMany({ where: { courseId: course } })).toMatchObject([{ question: 1 }]);
});

test("a refusal goes to the uploader alone, and the file's bytes go at once", async () => {
  const course = await courseWith(QUESTIONS);
  const id = await send(course, { 'Sam.csv': `${SAM}\n,Q1,B` });
  expect((await submit(course, id, {}, false)).refusal).toBe('Sam.csv, row 3: student is empty.');
  expect(await pieces(id)).toBe(0);
  expect(JSON.stringify(await read().run.findMany({ where: { courseId: course } }))).not.toContain('Sam');
  const expert = await userWith(course, ['expert']);
  expect(await uploads.listUploads(expert, course)).toEqual([]);
  await expect(uploads.submitUpload(expert, course, id, {}, true)).rejects.toThrow(AccessError);
});

test('an upload that is discarded while it is stored leaves nothing', async () => {
  const course = await courseWith(QUESTIONS);
  const id = await send(course, { 'a.csv': SAM });
  await submit(
    course,
    id,
    {},
    true,
    ({ stage }) => stage === 'Storing' && void write((tx) => uploads.discardUploads(tx, { id })),
  );
  expect(await read().student.count({ where: { courseId: course } })).toBe(0);
  expect([(await listImports(admin, course)).length, await pieces(id)]).toEqual([1, 0]);
});

test('an import never writes over what changed while it was read', async () => {
  const course = await courseWith(QUESTIONS);
  const file = { name: 'a', bytes: Buffer.from(SAM.replace('B', 'D')) };
  const plan = await planImport(admin, course, (known, context) => readCourse([file], known, context));
  await correctKey(admin, course, place('Q1C'));
  await expect(applyPlan(plan)).rejects.toThrow(Outdated);
  expect(await histories(course)).toEqual({});
});

test('uploads go when they are stale, and when a student is erased', async () => {
  const course = await courseWith(QUESTIONS, SAM);
  const stale = await send(course, { 'a.csv': SAM });
  await uploads.discardStaleUploads();
  expect(await pieces(stale)).toBe(1);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 7 * 3_600_000 });
  await uploads.discardStaleUploads();
  expect(await pieces(stale)).toBe(0);

  const waiting = await send(course, { 'a.csv': SAM });
  await eraseStudent(admin, course, (await read().student.findFirst({ where: { courseId: course } })).id);
  expect(await pieces(waiting)).toBe(0);
});

test('an upload that is too large, or not what was announced, is refused', async () => {
  const course = await courseWith();
  await expect(uploads.beginUpload(admin, course, [{ name: 'a', size: 3e9 }])).rejects.toThrow(
    '2 GB at most',
  );
  const id = await uploads.beginUpload(admin, course, [{ name: 'a', size: 5 }]);
  await expect(uploads.addPiece(admin, course, id, 0, new Uint8Array(6))).rejects.toThrow('changed');
  await expect(uploads.submitUpload(admin, course, id, {}, false)).rejects.toThrow('did not arrive whole');
});
