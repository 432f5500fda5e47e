import { expect, test } from 'vitest';
import { chooseDiagnosticOptions } from '@/lib/analysis/diagnosis/diagnostic-options';

test("a named error takes the run's other members only where it is supported", () => {
  const [one, two] = [{ option: 1 }, { option: 2, confidence: 0.9 }];
  expect(chooseDiagnosticOptions([one], [one, two], true)).toEqual({ options: [1, 2], tentative: false });
  expect(chooseDiagnosticOptions([one], [one, two], false)).toEqual({ options: [1], tentative: false });
  expect(chooseDiagnosticOptions([], [one, two], false)).toEqual({ options: [1, 2], tentative: true });
});

test('a doubtful member of a supported cluster counts against nobody, unless a person has labelled it', () => {
  const members = [
    { option: 1, confidence: 0.9 },
    { option: 2, confidence: 0.3 },
  ];
  expect(chooseDiagnosticOptions([], members, true).options).toEqual([1]);
  expect(chooseDiagnosticOptions([members[1]], members, true).options).toEqual([2, 1]);
});
