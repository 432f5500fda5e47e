import type { Dataset } from '@/lib/data/dataset';
import { createMastery } from '@/lib/inference/mastery';
import { derived } from './derived';

const FEWEST_ANSWERS = 3;
const SECURE = 0.9;
const DEVELOPING = 0.5;

const masteryIn = derived(createMastery);

/** Weakest first, and last those with too few answers to say. */
export function subjectsMastered(data: Dataset, student: number) {
  return masteryIn(data)(student)
    .map(({ subject, ...mastery }) => {
      const { probability, answered } = mastery;
      const told = answered >= FEWEST_ANSWERS;
      const level =
        probability >= SECURE ? 'Secure' : probability >= DEVELOPING ? 'Getting there' : 'Not yet';
      return { ...mastery, subject: subject || 'No subject', told, level: told ? level : 'Too few answers' };
    })
    .sort((a, b) => Number(b.told) - Number(a.told) || a.probability - b.probability);
}
