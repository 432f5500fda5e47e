import { questionsOf, type Bank } from './dataset';

/** Each subject's questions. Those that have no subject are listed under the empty name. */
export function questionsBySubject(bank: Bank): Map<string, number[]> {
  const bySubject = new Map<string, number[]>();
  for (const q of questionsOf(bank)) {
    const { subjects } = bank.questions[q];
    for (const subject of subjects.length > 0 ? new Set(subjects) : ['']) {
      const questions = bySubject.get(subject) ?? [];
      bySubject.set(subject, questions);
      questions.push(q);
    }
  }
  return bySubject;
}

/** Per question, a number for the narrowest of its subjects: the one with the fewest questions. */
export function narrowestSubjects(bank: Bank): Int32Array {
  const subjectOf = new Int32Array(bank.questions.length);
  const widestFirst = [...questionsBySubject(bank).values()].sort((a, b) => b.length - a.length);
  widestFirst.forEach((questions, subject) => questions.forEach((q) => (subjectOf[q] = subject)));
  return subjectOf;
}
