import { beforeAll, describe, expect, test } from 'vitest';
import { analyze } from '@/lib/analysis/discovery/analyze';
import { demoCourse, demoTruth } from '@/lib/analysis/simulator/demo/course';
import { simulate } from '@/lib/analysis/simulator/simulate';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { BLANK, locate, MARKED_RIGHT, NONE, selectStudents, wrongOptions } from '@/lib/data/dataset';
import { NO_GUIDANCE } from '@/lib/data/guidance';

const PLANTED = { seed: 7, questions: 30, subjects: 2, errorsPerSubject: 4, twoOptionErrors: 0 };
const school = simulate({ ...PLANTED, students: 700 });
const small = simulate({ ...PLANTED, students: 120, questions: 20 });
const run = (data, settings = {}, more = {}) =>
  analyze(data, { settings: { ...DEFAULT_SETTINGS, ...settings }, ...more });
const optionsOf = ({ members }) => members.map(({ option }) => option);
const nameOf = new Map(school.labels.map(({ option, misconception }) => [option, misconception]));

describe('a school with planted errors', () => {
  const progress = [];
  let analysis;
  beforeAll(async () => {
    analysis = await run(
      school.data,
      {},
      { reference: school.labels, onProgress: (each) => progress.push(each) },
    );
  });

  test('has them recovered without its labels, and far better than by subject', () => {
    const { basis, ari, baselines } = analysis.report.clustering;
    expect(basis).toBe('reference');
    expect(ari).toBeGreaterThan(0.85);
    expect(baselines.map(({ difference }) => difference.low > 0)).toEqual([true, true]);
    expect(analysis.clusters.every(({ misconception }) => misconception === undefined)).toBe(true);
  });

  test('has supported clusters that are each one true error, and explain themselves', () => {
    const supported = analysis.clusters.filter(({ status }) => status === 'supported');
    expect(supported.length).toBeGreaterThanOrEqual(4);
    for (const cluster of supported) {
      const names = optionsOf(cluster).map((option) => nameOf.get(option));
      expect(names.filter((name) => name && name === names[0]).length / names.length).toBeGreaterThanOrEqual(
        0.7,
      );
      expect(cluster.support.pValue).toBeLessThanOrEqual(0.01);
      expect(cluster.coSelections[0].share).toBeGreaterThan(1.5 * cluster.coSelections[0].baseline);
    }
  });

  test('leaves out most options that have no error, and puts none in two clusters', () => {
    const clustered = analysis.clusters.flatMap(optionsOf);
    const untied = wrongOptions(school.data).filter((option) => !nameOf.has(option));
    expect(untied.filter((option) => clustered.includes(option)).length).toBeLessThan(untied.length / 3);
    expect(new Set(clustered).size).toBe(clustered.length);
  });

  test('trains the network, and reports progress that never falls', () => {
    const fractions = progress.map(({ fraction }) => fraction);
    expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
    expect(fractions.at(-1)).toBeCloseTo(1);
    expect(progress.at(-1).losses).toEqual(analysis.report.training.losses);
    expect(analysis.report.training.engine).toContain('onnxruntime');
  });

  test('gets the same clusters from the same seed, whatever labels score them', async () => {
    const again = await run(school.data);
    expect(again.clusters).toEqual(analysis.clusters);
    expect(again.report.fingerprint).toBe(analysis.report.fingerprint);
    expect(again.report.clustering).toBeNull();
  });
});

describe('guidance', () => {
  const { data, labels } = small;
  const of = (name) => labels.filter(({ misconception }) => misconception === name);
  const [first, second] = [of('error 1.1'), of('error 2.1')];
  // Decisions that go against the responses, which a run must obey all the same.
  const guidance = {
    labels: [
      first[0],
      first[1],
      { ...second[0], misconception: 'error 1.1' },
      { ...first[2], misconception: 'apart' },
    ],
    rejections: [first[3]],
    unnameable: [second[1].option],
  };

  test.each([undefined, 1, 6])('is never overridden (k %s)', async (k) => {
    const { clusters } = await run(data, { k }, { guidance });
    const holder = (option) => clusters.find((cluster) => optionsOf(cluster).includes(option));
    for (const { option, misconception } of guidance.labels) {
      expect(holder(option).misconception).toBe(misconception);
      expect(holder(option).members).toContainEqual({ option, confidence: 1 });
    }
    expect(holder(first[3].option)?.misconception).not.toBe('error 1.1');
    expect(holder(second[1].option)).toBeUndefined();
  });

  test('never scores itself', async () => {
    const arbitrary = wrongOptions(data).map((option) => ({ option, misconception: `name ${option % 7}` }));
    for (const reference of [undefined, arbitrary]) {
      const { report, clusters } = await run(
        data,
        {},
        { guidance: { ...NO_GUIDANCE, labels: arbitrary }, reference },
      );
      expect(report.clustering.basis).toBe('unguided');
      expect(report.clustering.ari).toBeLessThan(0.15);
      expect(clusters.map(({ status }) => status)).toEqual(Array(7).fill('suggested'));
    }
  });

  test('is left out of a reference that repeats it', async () => {
    const { report } = await run(data, {}, { guidance, reference: labels });
    expect(report.clustering).toMatchObject({ basis: 'reference', labelledOptions: labels.length - 6 });
  });

  test('takes nothing from the blind labels that score a run', async () => {
    const { report } = await run(data, { blind: true }, { guidance, reference: labels });
    expect(report.clustering).toMatchObject({ basis: 'unguided', labelledOptions: labels.length });
  });
});

describe('with parts missing', () => {
  test('a bank without responses is clustered by its wording, and nothing is supported', async () => {
    const bank = selectStudents(demoCourse().data, []);
    const { report } = await run(bank, {}, { reference: demoTruth().labels });
    expect(report.clustering.ari).toBeGreaterThan(report.clustering.baselines[0].ari);
    expect(report.clusters.supported).toBe(0);
  });

  test('keys alone tie nothing together', async () => {
    const questions = small.data.questions.map((question) => ({ ...question, subjects: [] }));
    expect((await run(selectStudents({ ...small.data, questions }, []))).clusters).toEqual([]);
  });

  test('errors are found without subjects', async () => {
    const questions = school.data.questions.map((question) => ({ ...question, subjects: [] }));
    const { report } = await run(
      { ...school.data, questions },
      {},
      { reference: school.labels, without: ['network'] },
    );
    expect(report.clustering.ari).toBeGreaterThan(0.8);
  });

  test.each([1, 28])(
    '%i students do not wait for the network, and every figure is a number',
    async (count) => {
      const analysis = await run(
        selectStudents(small.data, [...Array(count).keys()]),
        {},
        { reference: small.labels },
      );
      expect(analysis.report.training).toBeNull();
      JSON.stringify(analysis, (name, value) => (expect(value, name).not.toBeNaN(), value));
    },
  );

  test('all-blank sheets and questions without a key are passed over', async () => {
    const questions = small.data.questions.map((question, q) =>
      q < 3 ? { ...question, key: NONE } : question,
    );
    const answer = small.data.answer.map((given, row) => (row < 400 ? BLANK : given));
    const { clusters } = await run({ ...small.data, questions, answer });
    expect(clusters.length).toBeGreaterThan(0);
    expect(Math.min(...clusters.flatMap(optionsOf))).toBeGreaterThanOrEqual(12);
  });
});

describe.each(['default', 'paper'])('settings of the %s method', (method) => {
  const data = selectStudents(small.data, [...Array(40).keys()]);

  test('k and the subject are obeyed', async () => {
    const { clusters } = await run(data, { method, k: 4, subject: 'Topic 2' });
    expect(clusters).toHaveLength(4);
    expect(
      new Set(clusters.flatMap(optionsOf).flatMap((option) => locate(data, option).question.subjects)),
    ).toEqual(new Set(['topic 2']));
  });

  test('k above the number of options gives each its own cluster, and says so', async () => {
    const { clusters, report } = await run(data, { method, k: 500 }, { reference: small.labels });
    expect(clusters).toHaveLength(60);
    expect(report.clustering).toMatchObject({ ari: 0, fowlkesMallows: 0 });
    expect(report.notices.join()).toContain('60, not 500');
  });
});

test.each([
  ['right or wrong', { answer: small.data.answer.map(() => MARKED_RIGHT) }, {}],
  ['correct_option', { questions: small.data.questions.map((question) => ({ ...question, key: NONE })) }, {}],
  ['"topic 1", "topic 2"', {}, { subject: 'Latin' }],
  ['needs responses', selectStudents(small.data, []), { method: 'paper' }],
])('what cannot be analysed is refused: %s', async (words, change, settings) => {
  await expect(run({ ...small.data, ...change }, settings)).rejects.toThrow(words);
});
