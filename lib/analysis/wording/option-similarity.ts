/** What subjects and wording say about whether two wrong options are one error. */
import { logit } from '@/lib/analysis/statistics/logistic';
import { isWrong, locate, type Bank, type Question } from '@/lib/data/dataset';
import { finished, type Steps } from '@/lib/data/steps';
import { questionsBySubject } from '@/lib/data/subjects';
import { departure } from './departure';
import { cosine, TermSpace } from './term-space';
import { masked, runs, tokenise, withoutPictures } from './tokens';

/**
 * Three things are compared, with equal weight: the subject, the question's wording, and how the option departs from the key.
 * Full agreement in any one makes a shared error ten times likelier than between unrelated options.
 */
const UNRELATED = logit(1 / 200);
const FULL_AGREEMENT = Math.log(10);
/** A subject with more questions than this holds so many errors that sharing it means less. */
const NARROW_SUBJECT = 30;
/** Where neither has any text, the agreement that is usual within a subject, or within one question, stands in. */
const UNWORDED = { stem: 0.2, sameStem: 0.6, departure: 0.2 };

export class OptionSimilarity {
  /** Per question. */
  readonly stems: TermSpace;
  /** Per option. */
  readonly departures: TermSpace;
  readonly bySubject: Map<string, number[]>;
  private readonly subjects: { name: string; agreement: number }[][];

  constructor(
    readonly bank: Bank,
    { stems, departures } = finished(readingWording(bank)),
  ) {
    const { questions } = bank;
    this.stems = stems;
    this.departures = departures;
    this.bySubject = questionsBySubject(bank);
    this.subjects = questions.map(() => []);
    for (const [name, members] of this.bySubject) {
      const agreement = Math.log10(1 + 9 * Math.min(1, NARROW_SUBJECT / members.length));
      for (const q of members) this.subjects[q].push({ name, agreement });
    }
  }

  /** The sum of the three agreements, for two options. */
  agreement(a: number, b: number): number {
    const [first, second] = [this.bank.questionOf[a], this.bank.questionOf[b]];
    return this.subject(first, second) + this.stem(first, second) + this.departure(a, b);
  }

  /** Each agreement is from 0 to 1. This one and `stem` take questions; `departure` takes options. */
  subject(a: number, b: number): number {
    let best = 0;
    for (const mine of this.subjects[a]) {
      for (const theirs of this.subjects[b])
        if (mine.name === theirs.name) best = Math.max(best, mine.agreement);
    }
    return best;
  }

  /** `subject` between one question and every question. */
  subjectAgreements(question: number): Float32Array {
    const agreements = new Float32Array(this.subjects.length);
    for (const { name, agreement } of this.subjects[question]) {
      for (const q of this.bySubject.get(name) ?? []) agreements[q] = Math.max(agreements[q], agreement);
    }
    return agreements;
  }

  stem(a: number, b: number): number {
    const [first, second] = [this.stems.vectors[a], this.stems.vectors[b]];
    if (first.terms.length + second.terms.length > 0) return cosine(first, second);
    return a === b ? UNWORDED.sameStem : UNWORDED.stem * this.subject(a, b);
  }

  departure(a: number, b: number): number {
    const [first, second] = [this.departures.vectors[a], this.departures.vectors[b]];
    if (first.terms.length + second.terms.length > 0) return cosine(first, second);
    return UNWORDED.departure * this.subject(this.bank.questionOf[a], this.bank.questionOf[b]);
  }
}

/** The slow part of building an OptionSimilarity. */
export function* readingWording(bank: Bank): Steps<Record<'stems' | 'departures', TermSpace>> {
  const { questions } = bank;
  const stemTokens: (string[] | undefined)[] = [];
  return {
    stems: yield* TermSpace.reading(questions.length, (q) => stemTerms(questions[q])),
    departures: yield* TermSpace.reading(bank.questionOf.length, (number) => {
      if (!isWrong(bank, number)) return [];
      const { question, option } = locate(bank, number);
      const stem = (stemTokens[bank.questionOf[number]] ??= tokenise(question.text));
      return departure(tokenise(option.text), tokenise(question.options[question.key].text), stem);
    }),
  };
}

/** The log-odds that two options are one error, from the sum of the three agreements. */
export function priorLogOdds(agreement: number): number {
  return UNRELATED + FULL_AGREEMENT * agreement;
}

function stemTerms({ text = '', options, key }: Question): string[] {
  // A picture's description is long and formulaic, so its phrases would drown what the question asks.
  const phrases = [withoutPictures(text), key < 0 ? '' : options[key].text]
    .map(tokenise)
    .flatMap((tokens) => [
      ...[2, 3].flatMap((size) => runs(tokens.map(masked), size)),
      ...tokens.map(masked),
      ...runs(tokens, 2),
    ]);
  return [...phrases, ...tokenise(text)];
}
