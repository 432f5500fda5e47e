// A year of quizzes: one small import after another, with the pages that people open after each.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { table } from '@/bench/table';
import { read } from '@/lib/store/db/connection';
import { School, simulate } from '@/tests/harness/school';
import { scratchFolder, until } from '@/tests/harness/scratch';
import { admit } from './load';

const IMPORTS_PER_LOOK = 20;
/** The course itself grows with each quiz, by less than this. */
const MOST_MB_PER_IMPORT = 0.1;
const QUIZ_SIZE = 5;
/** Two teachers and an expert. */
const PEOPLE = 3;

/** Has the web server collect its garbage and print what it still holds. */
const PROBE = `data:text/javascript,process.on('SIGUSR2', () => {
  gc(); gc(); console.log('memory', JSON.stringify(process.memoryUsage()));
})`;

export async function memory(imports = '200'): Promise<void> {
  const command = [process.execPath, '--expose-gc', '--import', PROBE, 'bin/misstep.js'];
  const school = await School.open(scratchFolder(), { command });
  const id = await school.addCourse(simulate(1000, 200, 60));
  const questions = await read().question.findMany({ where: { courseId: id }, orderBy: { index: 'asc' } });
  const classes = await read().class.findMany({ where: { courseId: id }, include: { students: true } });
  const people = [];
  for (let i = 0; i < PEOPLE; i++) people.push(await admit(school, id, i));
  const row = table('The web server’s memory', ['Imports', 'Held MB', 'Resident MB']);

  const held = [];
  for (let done = 1; done <= Number(imports); done++) {
    const { students } = classes[done % classes.length];
    const day = new Date(Date.UTC(2020, 0, done)).toISOString();
    const lines = students.flatMap(({ name }, s) =>
      Array.from({ length: QUIZ_SIZE }, (_, q) =>
        [name, questions[(done * QUIZ_SIZE + q) % questions.length].name, 'ABC'[(s + q) % 3], day].join(),
      ),
    );
    const quiz = new File([['student,question,option,timestamp', ...lines].join('\n')], 'quiz.csv');
    await school.admin.upload(id, [quiz]);
    assert.equal((await school.ended(id, 'import')).status, 'finished');

    // An analysis after each would only make the drill slower.
    const looks = done % IMPORTS_PER_LOOK === 0;
    await (looks ? school.ended(id, 'analysis') : school.cancelAnalysis(id));
    // All wait for the new responses to be read, and Prisma then joins their next queries in one transaction.
    await Promise.all(people.map(({ visitor }) => visitor.page(`/courses/${id}/questions`)));
    for (const { visitor, pages } of people) {
      // A later run may no longer find that cluster.
      const lasting = pages.filter((page) => !page.endsWith('clusters/1'));
      await visitor.page(lasting[done % lasting.length]);
    }
    if (!looks) continue;

    const { heapUsed, external, rss } = await usageOf(school);
    held.push((heapUsed + external) / 1e6);
    row(done, Math.round((heapUsed + external) / 1e6), Math.round(rss / 1e6));
  }

  // From the first look on, by when the pages' code has been loaded.
  const growth = (held[held.length - 1] - held[0]) / ((held.length - 1) * IMPORTS_PER_LOOK);
  console.log(`\n${growth.toFixed(2)} MB more held per import.`);
  assert(growth < MOST_MB_PER_IMPORT);
  assert.doesNotMatch(school.misstep.output(), /failed|fault|Error/);
}

async function usageOf({ misstep }: School): Promise<NodeJS.MemoryUsage> {
  // What is prepared between requests has to end first.
  await setTimeout(2000);
  const from = misstep.output().length;
  misstep.child.kill('SIGUSR2');
  const [, usage] = await until('it has told its memory', () =>
    /memory (\{.*\})/.exec(misstep.output().slice(from)),
  );
  return JSON.parse(usage) as NodeJS.MemoryUsage;
}
