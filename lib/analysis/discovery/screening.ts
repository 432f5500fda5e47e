/** Finds answer sheets that are not independent evidence: those that copy another, or give one letter throughout. */
import { range } from 'd3-array';
import type { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { NONE } from '@/lib/data/dataset';
import { Tally } from '@/lib/data/tally';

/** The share of a copied sheet's answers that are assumed to be copied. */
const REPEATED = 0.85;
/** The log-likelihood ratio that is required, beyond what so many comparisons would give by chance. */
const MARGIN = 4;
/** A sheet is compared with the few earlier ones that share most of its signatures. */
const SIGNATURES = 16;
const COMPARED = 6;
const KEPT_PER_SIGNATURE = 20;

export interface Screening {
  independent: number[];
  /** Of a set of near-identical sheets, the first counts as independent. Nothing says who copied whom. */
  repeats: number[];
  oneLetter: number[];
}

export function screen(baseline: AbilityBaseline): Screening {
  const { data } = baseline;
  const screening: Screening = { independent: [], repeats: [], oneLetter: [] };
  const chance = Math.log(data.students.length);
  const bySignature = new Map<number, number[]>();
  const shared = new Tally(data.students.length);
  const sheet = new Int8Array(data.questions.length).fill(NONE);
  const positions = range(baseline.stride);

  const repeatsSheetOf = (student: number, other: number) => {
    const [from, to] = [data.historyStart[other], data.historyStart[other + 1]];
    for (let row = from; row < to; row++) sheet[data.question[row]] = data.answer[row];
    const evidence = repetition(baseline, student, (question) => sheet[question]);
    for (let row = from; row < to; row++) sheet[data.question[row]] = NONE;
    return evidence > 2 * chance + MARGIN;
  };

  for (const student of data.students.keys()) {
    const signatures = signaturesOf(baseline, student);
    shared.clear();
    for (const signature of signatures)
      for (const other of bySignature.get(signature) ?? []) shared.add(other, 1);
    if (positions.some((position) => repetition(baseline, student, () => position) > chance + MARGIN))
      screening.oneLetter.push(student);
    else if (shared.top(COMPARED).some((other) => repeatsSheetOf(student, other)))
      screening.repeats.push(student);
    else {
      screening.independent.push(student);
      for (const signature of signatures)
        bySignature.set(signature, [
          ...(bySignature.get(signature) ?? []).slice(1 - KEPT_PER_SIGNATURE),
          student,
        ]);
    }
  }
  return screening;
}

/** The log-likelihood ratio of a student's repeating the given answers, against answering by ability. */
function repetition(
  baseline: AbilityBaseline,
  student: number,
  answerTo: (question: number) => number,
): number {
  const { historyStart, question, answer } = baseline.data;
  const differs = Math.log(1 - REPEATED);
  let evidence = 0;
  for (let row = historyStart[student]; row < historyStart[student + 1]; row++) {
    const given = answerTo(question[row]);
    if (given < 0 || answer[row] < 0) continue;
    evidence += answer[row] === given ? Math.log(1 - REPEATED + REPEATED / baseline.ofChosen(row)) : differs;
  }
  return evidence;
}

/** Min-hashes of runs of three wrong options, in bank order. Similar sheets share many. */
function signaturesOf({ data }: AbilityBaseline, student: number): Int32Array {
  const wrong: number[] = [];
  for (let row = data.historyStart[student]; row < data.historyStart[student + 1]; row++) {
    const [q, answer] = [data.question[row], data.answer[row]];
    if (answer >= 0 && answer !== data.questions[q].key) wrong.push(data.optionStart[q] + answer);
  }
  const sorted = Int32Array.from(wrong).sort();
  const mix = (hash: number, option: number) => Math.imul(hash ^ (hash >>> 15) ^ option, 0x9e3779b1);
  // Thirty bits, which the engine keeps as small integers.
  return sorted
    .subarray(2)
    .map((last, i) => mix(mix(mix(1, sorted[i]), sorted[i + 1]), last) >> 2)
    .sort()
    .subarray(0, SIGNATURES);
}
