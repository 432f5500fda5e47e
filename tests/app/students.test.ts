import { expect, test } from 'vitest';
import { chancesOf, studentsShowing, tellingOptions } from '@/app/_server/students';
import { demoCourse, demoTruth } from '@/lib/data/demo';

const { data } = demoCourse();
const { labels } = demoTruth();
const options = labels
  .filter((label) => label.misconception === labels[0].misconception)
  .map(({ option }) => option);
const cluster = { name: 'An error', status: 'supported', members: options.map((option) => ({ option })) };
const view = { data, findings: {}, identify: (student) => ({ label: data.students[student] }) };

const picks = (rows) =>
  rows.filter((row) => options.includes(data.optionStart[data.question[row]] + data.answer[row]));

test('each listed student’s counts are those of the responses shown, and one pick lists nobody', () => {
  const listed = studentsShowing(view, cluster);
  const pickedOnce = [...data.students.keys()].filter((s) => picks(chancesOf(view, cluster, s)).length === 1);
  expect(Math.min(listed.length, pickedOnce.length)).toBeGreaterThan(20);
  for (const { student, picked, chances } of listed) {
    const rows = chancesOf(view, cluster, student);
    expect([picks(rows).length, rows.length]).toEqual([picked, chances]);
    expect(pickedOnce).not.toContain(student);
  }
});

test('students whom the user may not see are not listed', () => {
  const teacher = {
    ...view,
    identify: (student) => (data.classOf[student] === 0 ? { label: '' } : undefined),
  };
  expect(new Set(studentsShowing(teacher, cluster).map(({ student }) => data.classOf[student]))).toEqual(
    new Set([0]),
  );
});

test('a named error is traced through proposed options only while responses support them', () => {
  const members = [{ option: 1, source: 'imported' }, { option: 5 }];
  expect(tellingOptions({ name: 'An error', status: 'supported', members })).toEqual([1, 5]);
  expect(tellingOptions({ name: 'An error', status: 'suggested', members })).toEqual([1]);
});
