import { beforeAll, expect, test } from 'vitest';
import { workplace } from './helpers';

const { succeed, refuse, rows } = workplace();
const COURSE = 'course/responses.csv course/questions.csv';

beforeAll(() =>
  Promise.all([
    succeed('simulate --out course --students 40 --questions 10'),
    succeed('simulate --out world --world bkt --students 50'),
  ]),
);

test('the held-out predictions that it writes give the figures that it prints', async () => {
  const { stdout } = await succeed(
    `evaluate ${COURSE} --model po-bidkt-pairs --folds 2 --epochs 1 --dim 3 --json --out out`,
  );
  const printed = JSON.parse(stdout);
  expect(printed).toMatchObject({
    setup: 'cf',
    task: 'option',
    seed: 1,
    warnings: [expect.any(String), expect.any(String)],
  });
  for (const name of ['accuracy', 'macroF1', 'trainSeconds', 'responsesPerSecond'])
    expect(printed[name]).toBeGreaterThan(0);

  const chosen = rows('out/predictions.csv').filter(({ observed }) => observed === '1');
  const key = ({ student, question, option, outcome }) => [student, question, option ?? outcome].join();
  expect(chosen.map(key)).toEqual(rows('course/responses.csv').map(key));
  expect(chosen.reduce((sum, { probability }) => sum - Math.log(probability), 0) / 400).toBeCloseTo(
    printed.logLoss,
    4,
  );
  expect(rows('out/folds.csv').filter(({ metric }) => metric === 'logLoss')).toHaveLength(2);
  expect(Object.keys(rows('out/embeddings.csv')[39])).toEqual(['question', 'option', 'e1', 'e2', 'e3']);
});

test('data of correctness alone needs no flags, and refuses the option task', async () => {
  expect((await succeed('evaluate world/responses.csv --model bkt')).stdout).toMatch(
    /KT setup, 5 folds[^]*AUC +0\.[6-9]/,
  );
  expect(rows('world/truth.csv')).toHaveLength(10);
  await refuse('evaluate world/responses.csv --model nrm --task option', /only right or wrong/);
});

test('a wrong request names what is wrong', () =>
  Promise.all([
    refuse(`evaluate ${COURSE} --model lstm`, /Allowed choices are majority/),
    // An install never fetches the runtime's CUDA parts.
    refuse(`evaluate ${COURSE} --model ncf --device cuda`, /The device cuda cannot be used/),
    refuse(`evaluate ${COURSE} --model nrm --folds 1`, /from 2 to 20/),
    refuse('evaluate course/responses.csv --model bkt', /No question has a key/),
  ]));
