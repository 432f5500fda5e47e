// Exports, backs up, erases and restores a course through the pages, checks each outcome, and times it.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import { allBackups } from '@/lib/store/backups/files';
import { read } from '@/lib/store/db/connection';
import { School, simulate } from '@/tests/harness/school';
import { form } from '@/tests/harness/visitor';

const EXPORTS_DURING_MERGES = 6;

export async function recovery(students = '1000', questions = '200', each = '100'): Promise<void> {
  const school = await School.open();
  const { admin } = school;
  const course = simulate(Number(students), Number(questions), Number(each));
  const id = await school.addCourse(course);
  const home = `/courses/${id}`;
  const [first, second] = await read().student.findMany({
    where: { courseId: id },
    orderBy: { id: 'asc' },
    take: 2,
  });
  const exported = async () =>
    new Uint8Array(await (await admin.fetch(`${home}/settings/course.zip`)).arrayBuffer());

  /** Also says how long the first page had to wait meanwhile. */
  async function timed<Result>(what: string, work: () => Promise<Result>): Promise<Result> {
    const [start, state] = [performance.now(), { done: false, slowest: 0 }];
    const result = work().finally(() => (state.done = true));
    while (!state.done) {
      const asked = performance.now();
      await admin.page('/');
      state.slowest = Math.max(state.slowest, performance.now() - asked);
      await Promise.race([setTimeout(100), result]);
    }
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    console.log(`${what}: ${seconds} s, and the slowest page meanwhile ${Math.round(state.slowest)} ms`);
    return result;
  }

  const archive = await timed('Export', exported);
  const copy = await school.addCourse();
  await timed('Import of the archive', async () => {
    await admin.upload(copy, [new File([archive], 'course.zip')]);
    await school.ended(copy, 'import');
  });
  assert.deepEqual(await school.shown(copy), await school.shown(id));
  await timed('Backup', () => admin.act('/admin/backups', 'makeBackup'));
  const [backup] = await allBackups();

  const expected = diagnosedIn(archive);
  const [record, privacy] = ['record', 'privacy'].map((page) => `${home}/students/${second.id}/${page}`);
  for (let turn = 0; turn < EXPORTS_DURING_MERGES; turn++) {
    const during = exported();
    await setTimeout(20 * turn);
    await (turn % 2
      ? admin.act(record, 'separateRecord', id, first.id)
      : admin.act(record, 'mergeRecord', id, second.id, first.id));
    await school.cancelAnalysis(id);
    const found = [...diagnosedIn(await during)].filter(([key]) => expected.has(key));
    assert(
      found.length > 0.8 * expected.size,
      'An export named other students than those who show each error.',
    );
    assert.deepEqual(
      found.filter(([key, picks]) => picks !== expected.get(key) && !key.startsWith(`${second.name} `)),
      [],
    );
  }
  console.log(
    `${EXPORTS_DURING_MERGES} exports during merges each named the right students in about ${expected.size} diagnoses.`,
  );

  await timed('A student’s erasure page', () => admin.page(privacy));
  await timed('Erasure', () => admin.act(privacy, 'removeStudent', id, second.id));
  await school.cancelAnalysis(id);
  await timed('Restore of the course', () =>
    admin.act(`/admin/backups/${backup.id}`, 'restoreTicked', backup.id, form({ course: id })),
  );
  assert.equal((await school.shown(id)).students, course.students - 1);
}

/** How often each student chose each error that the archive says they show. */
function diagnosedIn(archive: Uint8Array): Map<string, string> {
  const { 'results/diagnoses.csv': file } = unzipSync(archive, {
    filter: ({ name }) => name.endsWith('diagnoses.csv'),
  });
  const { data } = Papa.parse<Record<string, string>>(new TextDecoder().decode(file), {
    header: true,
    skipEmptyLines: true,
  });
  return new Map(
    data.map(({ student, cluster, picked, chances }) => [`${student} ${cluster}`, `${picked} of ${chances}`]),
  );
}
