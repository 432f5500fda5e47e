import { priorLogOdds, type OptionSimilarity } from '@/lib/analysis/wording/option-similarity';
import { searchable } from '@/lib/analysis/wording/term-space';
import type { Links } from '@/lib/data/analysis';
import { buildLinks } from '@/lib/data/links';
import { Tally } from '@/lib/data/tally';
import type { CoSelections } from './co-selection';

/** An option is compared with those of this many like questions, and with any that co-selection singles out. */
const NEAR_QUESTIONS = 50;
const MAX_TIES = 150;
/**
 * An error has no more options because the bank is large, while chance singles out ever more. So beyond this many
 * options, a pair that subject and wording do not relate grows less likely in proportion.
 */
const UNCROWDED = 1000;
const RELATED = 0.3;

/** Each option's likeliest partners. `weight` is the log-odds of one error, from all that is known of the pair alone. */
export interface PairScores extends Links {
  /** The part of `weight` that subjects and wording give. */
  prior: Float32Array;
}

export function scorePairs(
  options: readonly number[],
  similarity: OptionSimilarity,
  coSelections?: CoSelections,
): PairScores {
  const { questionOf, optionStart } = similarity.bank;
  const wanted = new Set(options);
  const nearQuestions = nearQuestionFinder(similarity);
  const [logOdds, priors] = [new Tally(questionOf.length), new Float32Array(questionOf.length)];
  const prior: Float32Array[] = [];
  const crowding = Math.log(Math.max(1, options.length / UNCROWDED));
  let near = { of: -1, questions: new Map<number, number>() };

  const links = buildLinks(questionOf.length, (option) => {
    if (!wanted.has(option)) return [];
    const own = questionOf[option];
    if (near.of !== own) near = { of: own, questions: nearQuestions(own) };
    coSelections?.countFor(option);
    logOdds.clear();
    const consider = (other: number, questionAgreement: number, handicap = 0) => {
      if (other === option || !wanted.has(other)) return;
      priors[other] = priorLogOdds(questionAgreement + similarity.departure(option, other)) - handicap;
      logOdds.add(other, priors[other] + (coSelections?.evidence(other) ?? 0));
    };
    for (const [q, agreement] of near.questions) {
      for (let other = optionStart[q]; other < optionStart[q + 1]; other++) consider(other, agreement);
    }
    for (const other of coSelections?.striking() ?? []) {
      const q = questionOf[other];
      if (near.questions.has(q)) continue;
      const agreement = similarity.subject(own, q) + similarity.stem(own, q);
      consider(other, agreement, crowding * Math.max(0, 1 - agreement / RELATED));
    }
    const partners = logOdds.top(MAX_TIES);
    prior.push(Float32Array.from(partners, (other) => priors[other]));
    return partners.map((other) => [other, logOdds.get(other)]);
  });
  return { ...links, prior: joined(prior) };
}

/** Gives a question's likest questions, itself among them, with their agreement in subject and wording. */
function nearQuestionFinder(similarity: OptionSimilarity): (question: number) => Map<number, number> {
  const { questions } = similarity.bank;
  const search = searchable(similarity.stems.vectors);
  const scores = new Tally(questions.length);
  return (own) => {
    scores.clear();
    const wording = search(similarity.stems.vectors[own]);
    for (let q = 0; q < wording.length; q++) if (wording[q] > 0.05) scores.add(q, wording[q]);
    const { subjects } = questions[own];
    const fellows = (subjects.length > 0 ? subjects : ['']).flatMap((subject) =>
      nearest(similarity.bySubject.get(subject) ?? [], own),
    );
    for (const q of new Set([...fellows, ...scores.keys])) scores.add(q, similarity.subject(own, q));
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

function joined(parts: Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}
