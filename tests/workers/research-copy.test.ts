import { expect, test } from 'vitest';
import { SEVERAL_MARKS, wrongOptions } from '@/lib/data/dataset';
import { EXPORTS, textOf } from '@/tests/formats/exports';
import { historiesOf, keysOf, labelsOf, read } from '@/tests/formats/helpers';
import { researchCopy } from '@/workers/research-copy';

const LETTERED = ['zipgrade', 'gradescope', 'long-table', 'eedi-2020', 'plickers'].map(textOf);
const WORDED = 'question,correct_option,option_A,option_B,option_C\nW1,A,B,A,2';
const grid = (key, ...rows) =>
  ['Name,What is it?,And this?', `Answer key,${key}`, ...rows.map((row, i) => `Pupil ${i},${row}`)].join(
    '\n',
  );

const UPLOADS = {
  ...Object.fromEntries(Object.keys(EXPORTS).map((name) => [name, [textOf(name)]])),
  'letters among texts': ['kahoot', 'eedi-2020', 'socrative'].map(textOf),
  'texts among letters': [textOf('google-sheet'), ...LETTERED],
  'marks among options': ['assistments', 'zipgrade'].map(textOf),
  'texts that are small numbers': [grid('3,7', '3,x', '5,7', '1,2', '12,20'), ...LETTERED],
  'texts that are letters': [grid('2a,Na', 'a,N', '2a,a+b', 'b,S', 'none,|x|'), ...LETTERED, WORDED],
  'wording by number and by letter': [
    WORDED,
    'question,correct_option,option_1,option_2\nN1,1,two,one',
    'student,question,option\ns,W1,C\nt,N1,2',
  ],
};

const summaryOf = (course) => ({
  histories: historiesOf(course),
  keys: keysOf(course),
  options: course.data.questions.map(({ id, options }) => [id, ...options.map(({ name }) => name)]),
  labels: labelsOf(course).sort(),
});

async function expectSameCopy(data) {
  const pseudonyms = data.students.map((_, s) => `P${100 + s}`);
  const labels = wrongOptions(data).map((option) => ({ option, misconception: 'An error' }));
  const copy = await researchCopy({ data, pseudonyms, labels }, async (_, chunks) => void [...chunks]);
  expect(summaryOf(copy)).toEqual(summaryOf({ data: { ...data, students: pseudonyms }, labels }));
}

test.each(Object.entries(UPLOADS))('the copy has every option, response and label: %s', (_, texts) =>
  expectSameCopy(read(...texts).data),
);

test('several marks do not become an option of a question known by its texts', () => {
  const { data } = read(textOf('kahoot'));
  data.answer[0] = SEVERAL_MARKS;
  return expectSameCopy(data);
});
