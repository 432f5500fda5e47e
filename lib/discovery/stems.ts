/** Questions that share a stem: one misreading runs through all of them, and looks like an error. */
import { NONE, type Question } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import type { Expectation } from '@/lib/inference/expectation';
import { tokenise } from '@/lib/inference/wording/tokens';

/** Questions this near each other, in the bank or on a sheet, may share a stem that the files do not show. */
export const NEIGHBOURS = 3;
/** An opening of this many tokens is a stem, where a shorter one may be only an instruction. */
const OPENING = 10;
/** Neighbours whose correctness is correlated this strongly, beyond ability, carry a stem on. */
const DEPENDENT = 0.2;

/** Gives whether two questions may share a stem. */
export function stemTest(expectation: Expectation): (a: number, b: number) => boolean {
  const { questions } = expectation.data;
  const stems = [
    sharing(questions, openingOf),
    sharing(questions, ({ image }) => image),
    dependentRuns(expectation),
  ];
  return (a, b) => Math.abs(a - b) <= NEIGHBOURS || stems.some((stemOf) => stemOf[a] === stemOf[b]);
}

/** Per question, the first that has the same mark. */
function sharing(questions: Question[], markOf: (question: Question) => string | undefined): Int32Array {
  const first = new Int32Array(questions.length);
  for (const members of groupBy(questions.keys(), (q) => markOf(questions[q]) ?? q).values()) {
    for (const q of members) first[q] = members[0];
  }
  return first;
}

function openingOf({ text }: Question): string | undefined {
  const tokens = tokenise(text);
  return tokens.length < OPENING ? undefined : tokens.slice(0, OPENING).join(' ');
}

/** Per question, the first of the unbroken run of dependent neighbours that it is in. */
function dependentRuns({ data, rows, student, probability, stride }: Expectation): Int32Array {
  const first = new Int32Array(data.questions.length);
  const latest = {
    question: new Int32Array(data.students.length).fill(NONE),
    residual: new Float32Array(data.students.length),
  };
  data.questions.forEach(({ key }, q) => {
    let [both, product, own, previous] = [0, 0, 0, 0];
    for (const row of key === NONE ? [] : rows.of(q)) {
      const s = student[row];
      const residual = Number(data.answer[row] === key) - probability[row * stride + key];
      if (q > 0 && latest.question[s] === q - 1) {
        both++;
        product += residual * latest.residual[s];
        own += residual ** 2;
        previous += latest.residual[s] ** 2;
      }
      latest.question[s] = q;
      latest.residual[s] = residual;
    }
    const correlation = product / Math.sqrt(own * previous);
    first[q] = correlation > Math.max(DEPENDENT, 3 / Math.sqrt(both)) ? first[q - 1] : q;
  });
  return first;
}
