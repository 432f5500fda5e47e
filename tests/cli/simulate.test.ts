import { expect, test } from 'vitest';
import { demoCourse, demoTruth } from '@/lib/analysis/simulator/demo/course';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { labelsCsv, questionsCsv, responsesCsv } from '@/lib/formats/writers/write';
import { workplace } from './helpers';

const here = workplace({ 'real/responses.csv': 'student,question,option\ns,Q1,A\n' });

function expectCourse(folder, { data, labels }) {
  expect(here.text(`${folder}/responses.csv`)).toBe([...responsesCsv(data)].join(''));
  expect(here.text(`${folder}/questions.csv`)).toBe(questionsCsv(data));
  expect(here.text(`${folder}/labels.csv`)).toBe(labelsCsv(data, labels));
}

test('writes the course that the settings give, with its truth', async () => {
  const { stdout, stderr } = await here.succeed('simulate --out a/b --students 40 --questions 20 --seed 7');
  expect([stdout, stderr]).toEqual(['', expect.stringContaining('800 simulated responses')]);
  expect(here.list('a/b')).toEqual(['labels.csv', 'questions.csv', 'responses.csv', 'truth.csv']);

  const course = simulate({ students: 40, questions: 20, seed: 7 });
  expectCourse('a/b', course);
  const truth = course.truth.holdings.map(({ student, misconception, holds, opportunities }) =>
    [course.data.students[student], misconception, +holds, opportunities].join(),
  );
  expect(
    here
      .rows('a/b/truth.csv')
      .map((row) => Object.values(row).join())
      .sort(),
  ).toEqual(truth.sort());
});

test('writes the demo, and a later simulation leaves nothing of it', async () => {
  await here.succeed('simulate --demo --out demo');
  const demo = demoCourse();
  expectCourse('demo', demo);
  expect(here.text('demo/all-labels.csv')).toBe(labelsCsv(demo.data, demoTruth().labels));

  await here.succeed('simulate --out demo --students 5 --errors-per-subject 0');
  for (const name of ['labels', 'all-labels', 'truth']) expect(here.rows(`demo/${name}.csv`)).toEqual([]);
});

test('never replaces real responses', async () => {
  await here.refuse('simulate --out real', 'not from a simulation');
  expect(here.list('real')).toEqual(['responses.csv']);
  expect(here.rows('real/responses.csv')).toHaveLength(1);
});

test.each([
  ['simulate --out x --students many', '--students must be a whole number'],
  ['simulate --out x --students 2000000', '100,000,000 is the most'],
  ['simulate --out x --demo --seed 2', 'cannot be used with'],
])('refuses %s', async (line, message) => {
  await here.refuse(line, message);
  expect(here.has('x')).toBe(false);
});
