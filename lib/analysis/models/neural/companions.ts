import { rowsOf, type Dataset } from '@/lib/data/dataset';
import { Groups, ownersOf } from '@/lib/data/groups';

export interface Companion {
  question: number;
  /** Near 1 where the same students answered both questions, and falling steeply as their students differ. */
  weight: number;
}

const MOST_COMPANIONS = 40;
/** This many of a question's students are enough to tell which other questions were set with it. */
const MOST_STUDENTS = 200;
const STEEPNESS = 4;
const LEAST_WEIGHT = 0.02;

/**
 * Per question, those that were most often set with it, and so were probably answered in the same sitting.
 * It reads which questions the `counted` students met, and none of their answers.
 */
export function companionsOf(data: Dataset, counted: Uint8Array): Companion[][] {
  const { question, historyStart } = data;
  const studentOf = ownersOf(historyStart);
  // A question that a student met twice counts once.
  const firstMet = new Int32Array(question.length).fill(-1);
  const lastStudent = new Int32Array(data.questions.length).fill(-1);
  for (const student of data.students.keys()) {
    for (const row of counted[student] ? rowsOf(data, student) : []) {
      if (lastStudent[question[row]] !== student) firstMet[row] = question[row];
      lastStudent[question[row]] = student;
    }
  }
  const meetings = new Groups(firstMet, data.questions.length);
  const shared = new Float64Array(data.questions.length);

  return data.questions.map((_, q) => {
    const every = Math.ceil(meetings.of(q).length / MOST_STUDENTS);
    const asked = meetings.of(q).filter((_, i) => i % every === 0);
    const others: number[] = [];
    for (const met of asked) {
      for (let row = historyStart[studentOf[met]]; row < historyStart[studentOf[met] + 1]; row++) {
        if (firstMet[row] >= 0 && shared[firstMet[row]]++ === 0) others.push(firstMet[row]);
      }
    }
    const companions = others.flatMap((other) => {
      const cosine = (shared[other] / asked.length) * Math.sqrt(meetings.sizeOf(q) / meetings.sizeOf(other));
      const weight = Math.min(1, cosine) ** STEEPNESS;
      shared[other] = 0;
      return other !== q && weight >= LEAST_WEIGHT ? { question: other, weight } : [];
    });
    return companions.sort((a, b) => b.weight - a.weight).slice(0, MOST_COMPANIONS);
  });
}
