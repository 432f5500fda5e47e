/** The two simulated worlds of the BKT comparison, which hold correctness only. */
import { bankOf, MARKED_RIGHT, MARKED_WRONG, NONE, type Dataset } from '@/lib/data/dataset';
import { Random } from '@/lib/data/random';
import { completeSettings, type SimulationSettings } from './settings';

export const WORLDS = ['irt', 'bkt'] as const;
export type World = (typeof WORLDS)[number];

/** The settings that these worlds have. The poster gives the students and concepts, and no number of questions. */
export const WORLD_SETTINGS = { seed: 1, students: 500, subjects: 10, questions: 200 };

/** A subject's parameters, and how to draw a student who answers in it. */
interface Concept {
  parameters: Record<string, number>;
  student(): () => boolean;
}

const CONCEPTS: Record<World, (random: Random) => Concept> = {
  /** P(correct) is logistic in the student's skill less the concept's difficulty, and nobody learns. */
  irt(random) {
    const difficulty = random.normal() - 1;
    return {
      parameters: { difficulty },
      student() {
        const chance = 1 / (1 + Math.exp(difficulty - random.normal()));
        return () => random.uniform() < chance;
      },
    };
  },
  bkt(random) {
    const between = (low: number, high: number) => low + (high - low) * random.uniform();
    const [knows, learns, guesses, slips] = [
      between(0.1, 0.5),
      between(0.05, 0.3),
      between(0.1, 0.3),
      between(0.05, 0.15),
    ];
    return {
      parameters: { knows, learns, guesses, slips },
      student() {
        let known = random.uniform() < knows;
        return () => {
          const correct = random.uniform() < (known ? 1 - slips : guesses);
          known ||= random.uniform() < learns;
          return correct;
        };
      },
    };
  },
};

/** Every student answers every question, with the subjects taking turns. */
export function simulateWorld(world: World, given: Partial<SimulationSettings> = {}) {
  const asked = { ...WORLD_SETTINGS, ...given };
  const { seed, students, subjects, questions } = completeSettings({
    ...asked,
    responsesPerStudent: asked.questions,
  });
  const random = new Random(seed);
  const concepts = Array.from({ length: subjects }, () => CONCEPTS[world](random));
  const subjectName = (subject: number) => `Concept ${subject + 1}`;
  const answer = new Int8Array(students * questions);
  for (let student = 0; student < students; student++) {
    const answers = concepts.map((concept) => concept.student());
    for (let q = 0; q < questions; q++)
      answer[student * questions + q] = answers[q % subjects]() ? MARKED_RIGHT : MARKED_WRONG;
  }
  const data: Dataset = {
    ...bankOf(
      Array.from({ length: questions }, (_, q) => ({
        id: `Q${q + 1}`,
        options: [],
        key: NONE,
        subjects: [subjectName(q % subjects)],
      })),
    ),
    students: Array.from({ length: students }, (_, student) => `S${student + 1}`),
    classes: [],
    classOf: new Int32Array(students).fill(NONE),
    historyStart: Int32Array.from({ length: students + 1 }, (_, student) => student * questions),
    question: Int32Array.from(answer, (_, row) => row % questions),
    answer,
  };
  return {
    data,
    truth: concepts.map(({ parameters }, subject) => ({ subject: subjectName(subject), parameters })),
  };
}
