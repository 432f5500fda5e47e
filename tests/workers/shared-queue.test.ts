import fs from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { demoCourse } from '@/lib/analysis/simulator/demo/course';
import { readFindings } from '@/lib/store/course/course-state';
import { postgresUrl, read } from '@/lib/store/db/connection';
import { importUpload } from '@/lib/store/imports/imports';
import { cleanUp, launch, scratchFolder, until } from '@/tests/harness/scratch';
import { admin, courseWith, QUESTIONS } from '@/tests/store/fixture';

afterAll(cleanUp);

test.runIf(postgresUrl())(
  'of two workers that share only the database, one is killed mid-run and the other takes the run up',
  { timeout: 180_000 },
  async () => {
    const workers = [1, 2].map(() =>
      launch({ folder: scratchFolder(), args: ['worker'], env: { DATABASE_URL: postgresUrl() } }),
    );
    await Promise.all(workers.map(({ printed }) => printed(/(takes runs)/)));
    const runOf = (courseId) => read().run.findFirst({ where: { courseId } });
    const id = await courseWith();
    await importUpload(admin, id, () => ({ ...demoCourse(), notices: [], files: [] }));
    await until('the run is under way', async () => (await runOf(id)).progress?.fraction > 0);

    const [busy, ...alsoBusy] = workers.filter(({ output }) => output().includes('run started'));
    expect(alsoBusy).toEqual([]);
    process.kill(-busy.child.pid, 'SIGKILL');
    await busy.ended;

    const meanwhile = await courseWith(QUESTIONS);
    await until(
      'both runs have ended',
      async () => (await runOf(id)).endedAt && (await runOf(meanwhile)).endedAt,
    );
    expect(await runOf(id)).toMatchObject({ status: 'finished', attempts: 2 });
    expect(await runOf(meanwhile)).toMatchObject({ attempts: 1 });
    expect((await readFindings(admin, id)).clusters.map(({ status }) => status)).toContain('supported');
    expect(workers.flatMap(({ folder }) => fs.readdirSync(folder))).toEqual([]);
  },
);
