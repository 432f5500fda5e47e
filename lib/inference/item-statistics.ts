/** How one question behaves. Students are ranked by their other answers, so a wrong key cannot hide itself. */
import { correctnessOf, NONE, type Dataset } from '@/lib/data/dataset';
import { Groups, ownersOf } from '@/lib/data/groups';

const MOST_LEVELS = 5;
const FEWEST_PER_LEVEL = 8;
/** With fewer answers nothing is flagged, and no discrimination given. */
const FEWEST_ANSWERS = 20;
/** By how many standard errors another option must go with ability, where the key does not. */
const RIVAL_KEY = 3;
const RARELY_PICKED = { share: 0.01, answers: 40 };

export interface ItemStatistics {
  /** Students who chose an option. Each one's first answer counts. */
  answers: number;
  /** Per position. `discrimination` is the correlation of choosing it with doing well on other questions. */
  options: { picked: number; share: number; discrimination?: number }[];
  /** Equal groups of students from weakest to strongest, with each position's share. Empty with too few. */
  levels: { students: number; shares: number[] }[];
  /** The share who answered wrongly, and the key's discrimination. Absent without a key or enough answers. */
  difficulty?: number;
  discrimination?: number;
  /** The position that behaves as the key should, where the key does not. */
  probableKey?: number;
  /** Positions that next to nobody picks. */
  unused: number[];
}

/** Reads every response once. */
export function createItemStatistics(data: Dataset): (question: number) => ItemStatistics {
  const rowsOf = new Groups(data.question, data.questions.length);
  const studentOf = ownersOf(data.historyStart);
  // Correctness beyond the question's usual, so that students who met different questions compare.
  const surplus = new Float32Array(data.answer.length);
  const [totals, counts] = [new Float64Array(data.students.length), new Int32Array(data.students.length)];
  for (const q of data.questions.keys()) {
    const marked = rowsOf.of(q).filter((row) => correctnessOf(data, row) !== undefined);
    const usual = marked.reduce((sum, row) => sum + (correctnessOf(data, row) ?? 0), 0) / marked.length;
    for (const row of marked) {
      totals[studentOf[row]] += surplus[row] = (correctnessOf(data, row) ?? 0) - usual;
      counts[studentOf[row]]++;
    }
  }

  return (question) => {
    const byStudent = new Map<number, { position: number; total: number; count: number }>();
    for (const row of rowsOf.of(question)) {
      if (data.answer[row] < 0) continue;
      const s = studentOf[row];
      const rest = byStudent.get(s) ?? { position: data.answer[row], total: totals[s], count: counts[s] };
      byStudent.set(s, {
        ...rest,
        total: rest.total - surplus[row],
        count: rest.count - Number(correctnessOf(data, row) !== undefined),
      });
    }
    // Shrunk, so that one or two other answers put nobody at an extreme.
    const answers = [...byStudent.values()].map(({ position, total, count }) => ({
      position,
      score: count > 0 ? total / (count + 3) : 0,
    }));
    return describe(
      answers.sort((a, b) => a.score - b.score),
      data.questions[question].options.length,
      data.questions[question].key,
    );
  };
}

type Answer = { position: number; score: number };

function describe(answers: Answer[], size: number, key: number): ItemStatistics {
  const positions = Array.from({ length: size }, (_, position) => position);
  const picks = (some: Answer[], position: number) =>
    some.filter((answer) => answer.position === position).length;
  const ranked = answers.length >= FEWEST_ANSWERS && answers[0].score < answers[answers.length - 1].score;
  const options = positions.map((position) => ({
    picked: picks(answers, position),
    share: picks(answers, position) / Math.max(1, answers.length),
    discrimination: ranked ? correlation(answers, position) : undefined,
  }));
  const count = ranked ? Math.min(MOST_LEVELS, Math.floor(answers.length / FEWEST_PER_LEVEL)) : 0;
  const levels = Array.from({ length: count }, (_, level) => {
    const group = answers.slice((level * answers.length) / count, ((level + 1) * answers.length) / count);
    return {
      students: group.length,
      shares: positions.map((position) => picks(group, position) / group.length),
    };
  });

  const strength = (position: number) =>
    Math.atanh(options[position].discrimination ?? 0) * Math.sqrt(answers.length - 3);
  const rival = positions.reduce(
    (best, position) => (strength(position) > strength(best) ? position : best),
    0,
  );
  const keyed = key !== NONE && answers.length > 0;
  return {
    answers: answers.length,
    options,
    levels,
    difficulty: keyed ? 1 - options[key].share : undefined,
    discrimination: keyed ? options[key].discrimination : undefined,
    probableKey: keyed && ranked && strength(key) <= 0 && strength(rival) > RIVAL_KEY ? rival : undefined,
    unused:
      answers.length < RARELY_PICKED.answers
        ? []
        : positions.filter((position) => position !== key && options[position].share < RARELY_PICKED.share),
  };
}

/** 0 where everyone or nobody chose it. */
function correlation(answers: Answer[], position: number): number {
  const mean = (valueOf: (answer: Answer) => number) =>
    answers.reduce((sum, answer) => sum + valueOf(answer), 0) / answers.length;
  const [share, centre] = [
    mean((answer) => Number(answer.position === position)),
    mean(({ score }) => score),
  ];
  const spread = Math.sqrt(share * (1 - share) * mean(({ score }) => (score - centre) ** 2));
  return spread > 0
    ? mean((answer) => (answer.position === position ? answer.score - centre : 0)) / spread
    : 0;
}
