import { expect, test } from 'vitest';
import { createTracer } from '@/lib/analysis/diagnosis/tracer';
import { course } from '../diagnosis/course';

test('abilities follow the true ones', () => {
  const { abilities } = createTracer(course.data);
  const ability = course.data.students.map((_, student) => abilities.of(student));
  const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
  const truth = course.truth.ability;
  expect(dot(ability, truth) / Math.sqrt(dot(ability, ability) * dot(truth, truth))).toBeGreaterThan(0.93);
});
