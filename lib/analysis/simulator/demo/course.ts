import { collect, startSimulation, type Simulation, type Truth } from '@/lib/analysis/simulator/simulate';
import type { Dataset } from '@/lib/data/dataset';
import type { Label } from '@/lib/data/guidance';
import { demoSyllabus } from './syllabus';

const SETTINGS = {
  seed: 1,
  students: 20 * 28,
  classSize: 28,
  responsesPerStudent: 60,
  absences: 0.04,
  unevenTeaching: 0.3,
  subjectStrengths: 0.3,
};

/** A term of weekly maths quizzes in 20 simulated classes. Some errors come named; the rest wait for an expert. */
export function demoCourse(): { name: string; data: Dataset; labels: Label[] } {
  const { data, labels } = collect(startDemo());
  return { name: 'Demo: number skills (simulated)', data, labels: givenLabels(labels) };
}

/** What the demo keeps from its user: every option's error, and who holds which. */
export function demoTruth(): Truth & { labels: Label[] } {
  const { labels, truth } = collect(startDemo());
  return { ...truth, labels };
}

export function startDemo(): Simulation {
  return startSimulation(SETTINGS, (_, random) => demoSyllabus(random));
}

/** Every third error, on every other one of its options. */
export function givenLabels(all: Label[]): Label[] {
  const names = [...new Set(all.map(({ misconception }) => misconception))];
  return names
    .filter((_, i) => i % 3 === 0)
    .flatMap((name) =>
      all.filter(({ misconception }) => misconception === name).filter((_, i) => i % 2 === 0),
    );
}
