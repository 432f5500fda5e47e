import { NONE } from '@/lib/data/dataset';
import type { Preview } from '@/lib/data/importing';
import type { ImportPlan } from './plan';

const MOST_SHOWN = { students: 60, classes: 30, questions: 60, files: 40, notices: 100 };

export function previewOf(plan: ImportPlan): Preview {
  const { data, bank, people, held, scope } = plan;
  const counts = new Int32Array(data.questionOf.length);
  const answered = new Set(plan.questions);
  const isAnswered = new Uint8Array(data.questions.length);
  const span: [number, number] = [Infinity, -Infinity];
  let left = 0;
  data.question.forEach((q, row) => {
    const time = data.time?.[row] ?? NaN;
    isAnswered[q] = 1;
    if (data.answer[row] >= 0) counts[data.optionStart[q] + data.answer[row]]++;
    if (held[row]) left++;
    if (time < span[0]) span[0] = time;
    if (time > span[1]) span[1] = time;
  });
  const questions = [...data.questions.keys()].filter((q) => isAnswered[q] || answered.has(q));
  const added = data.questions.length - bank.questions.length;
  const sizes = data.classes.map(() => 0);
  for (const inClass of data.classOf) if (inClass !== NONE) sizes[inClass]++;

  return {
    files: plan.files.slice(0, MOST_SHOWN.files),
    notices: plan.notices.slice(0, MOST_SHOWN.notices),
    students: {
      all: people.length,
      added: people.filter(({ record }) => record === undefined).length,
      first: people
        .slice(0, MOST_SHOWN.students)
        .map(({ aliases }, s) => aliases.find(({ name }) => name)?.name ?? data.students[s]),
    },
    classes: data.classes.slice(0, MOST_SHOWN.classes).map((name, c) => ({
      name,
      students: sizes[c],
      isNew: !scope.classes.some((known) => known.name === name),
    })),
    questions: {
      all: questions.length,
      added,
      changed: plan.questions.length - added,
      first: questions.slice(0, MOST_SHOWN.questions).map((q) => ({
        question: data.questions[q],
        counts: [...counts.subarray(data.optionStart[q], data.optionStart[q + 1])],
        isNew: q >= bank.questions.length,
      })),
    },
    responses: { all: held.length, added: held.length - left },
    labels: plan.labels.length + plan.library.length,
    images: plan.pictures.size,
    ...(span[0] <= span[1] && { span }),
  };
}
