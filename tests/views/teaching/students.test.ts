import { expect, test } from 'vitest';
import { fitAbility } from '@/lib/analysis/ability/ability';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import { createTracer } from '@/lib/analysis/diagnosis/tracer';
import { demoCourse, demoTruth } from '@/lib/analysis/simulator/demo/course';
import { rowsBehindDiagnosis, studentsShowing } from '@/lib/views/teaching/students';

const { data } = demoCourse();
const { labels } = demoTruth();
const options = labels
  .filter((label) => label.misconception === labels[0].misconception)
  .map(({ option }) => option);
const cluster = { name: 'An error', status: 'supported', members: options.map((option) => ({ option })) };
const view = { data, findings: {}, identify: (student) => ({ label: data.students[student] }) };

const picks = (rows) =>
  rows.filter((row) => options.includes(data.optionStart[data.question[row]] + data.answer[row]));

test('each listed student’s counts are those of the responses shown, and one pick lists nobody', async () => {
  const listed = await studentsShowing(view, cluster);
  const evidence = await Promise.all(data.students.map((_, s) => rowsBehindDiagnosis(view, cluster, s)));
  const pickedOnce = [...data.students.keys()].filter((s) => picks(evidence[s]).length === 1);
  expect(Math.min(listed.length, pickedOnce.length)).toBeGreaterThan(20);
  for (const { student, picked, chances } of listed) {
    const rows = evidence[student];
    expect([picks(rows).length, rows.length]).toEqual([picked, chances]);
    expect(pickedOnce).not.toContain(student);
  }
});

test('students whom the user may not see are not listed', async () => {
  const teacher = {
    ...view,
    identify: (student) => (data.classOf[student] === 0 ? { label: '' } : undefined),
  };
  const listed = await studentsShowing(teacher, cluster);
  expect(new Set(listed.map(({ student }) => data.classOf[student]))).toEqual(new Set([0]));
});

test('a named error is traced through proposed options only while responses support them', () => {
  const members = [{ option: 1, source: 'imported' }, { option: 5 }];
  expect(diagnosticOptionsOf({ name: 'An error', status: 'supported', members }).options).toEqual([1, 5]);
  expect(diagnosticOptionsOf({ name: 'An error', status: 'suggested', members }).options).toEqual([1]);
});

test.each([undefined, 'chosen'])(
  'nobody is likely to hold an unnamed, suggested cluster, with members from %s',
  async (source) => {
    const members = options.map((option) => ({ option, source }));
    const bands = async (status) =>
      new Set((await studentsShowing(view, { name: null, status, members })).map(({ band }) => band));
    expect(await bands('supported')).toContain('likely');
    expect(await bands('suggested')).toEqual(new Set(['possible']));
  },
);

test('once a run ends, diagnoses follow its ability model, as on the command line', async () => {
  const before = await studentsShowing(view, cluster);
  const fitted = fitAbility(data);
  const ability = { ...fitted, slope: fitted.slope.map((slope) => slope / 2) };
  const after = await studentsShowing(
    { ...view, fit: createTracer(data, ability).fit([diagnosticOptionsOf(cluster)]) },
    cluster,
  );
  expect(after).not.toEqual(before);
  expect(createTracer(data, ability).trace({ options, tentative: false }).diagnoses).toEqual(
    expect.arrayContaining(
      after.map(({ student, probability, peak, picked, chances }) => ({
        student,
        probability,
        peak,
        picked,
        chances,
      })),
    ),
  );
});
