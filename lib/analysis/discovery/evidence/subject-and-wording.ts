/** Options are likelier to share a misconception when their subjects, stems and departures from the key agree. */
import { priorLogOdds, type OptionSimilarity } from '@/lib/analysis/wording/option-similarity';
import { searchable } from '@/lib/analysis/wording/term-space';
import { optionsOf } from '@/lib/data/dataset';
import { Tally } from '@/lib/data/tally';
import type { EvidenceSource } from './source';

/** An option's candidates come from this many of the most similar questions. */
const NEAR_QUESTIONS = 50;
/**
 * A larger bank offers more pairs that agree by chance, but a misconception has no more options in it. So beyond this
 * many options, the odds of a pair from unrelated questions fall in proportion to the size of the bank.
 */
const LARGE_BANK = 1000;
/** Two questions whose subjects and stems agree this much escape that penalty. */
const RELATED = 0.3;

export const subjectAndWording: EvidenceSource = {
  reads: 'content',
  prepare({ options, similarity }) {
    const { bank } = similarity;
    const nearQuestions = nearQuestionFinder(similarity);
    const sizePenalty = Math.log(Math.max(1, options.length / LARGE_BANK));
    let [question, near] = [-1, new Map<number, number>()];
    let candidates: number[] = [];
    return (option) => {
      if (question !== bank.questionOf[option]) {
        near = nearQuestions((question = bank.questionOf[option]));
        candidates = [...near.keys()].flatMap((q) => optionsOf(bank, q));
      }
      return {
        candidates,
        logBayesFactor(other) {
          const q = bank.questionOf[other];
          const agreement = near.get(q) ?? similarity.subject(question, q) + similarity.stem(question, q);
          const penalty = near.has(q) ? 0 : sizePenalty * Math.max(0, 1 - agreement / RELATED);
          return priorLogOdds(agreement + similarity.departure(option, other)) - priorLogOdds(0) - penalty;
        },
      };
    };
  },
};

/** Gives a question's most similar questions, itself among them, with their agreement in subject and wording. */
function nearQuestionFinder(similarity: OptionSimilarity): (question: number) => Map<number, number> {
  const { questions } = similarity.bank;
  const search = searchable(similarity.stems.vectors);
  const scores = new Tally(questions.length);
  return (own) => {
    scores.clear();
    const wording = search(similarity.stems.vectors[own]);
    for (let q = 0; q < wording.length; q++) if (wording[q] > 0.05) scores.add(q, wording[q]);
    const { subjects } = questions[own];
    const sameSubject = (subjects.length > 0 ? subjects : ['']).flatMap((subject) =>
      nearest(similarity.bySubject.get(subject) ?? [], own),
    );
    for (const q of new Set([...sameSubject, ...scores.keys])) scores.add(q, similarity.subject(own, q));
    return new Map(
      [own, ...scores.top(NEAR_QUESTIONS)].map((q) => [
        q,
        similarity.subject(own, q) + similarity.stem(own, q),
      ]),
    );
  };
}

/** Of a wide subject, the questions that stand nearest in the bank. */
function nearest(questions: number[], own: number): number[] {
  const from = Math.max(
    0,
    Math.min(questions.indexOf(own) - NEAR_QUESTIONS / 2, questions.length - NEAR_QUESTIONS),
  );
  return questions.slice(from, from + NEAR_QUESTIONS);
}
