/** How an option resembles each misconception's labelled options and name. */
import type { Links } from '@/lib/data/analysis';
import { isWrong, locate } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import type { Label } from '@/lib/data/guidance';
import { linksOf } from '@/lib/data/links';
import { priorLogOdds, type Likeness } from '@/lib/inference/likeness';
import { blend, cosine, searchable, TermSpace, type TermVector } from '@/lib/inference/wording/term-space';
import { tokenise, wordPieces } from '@/lib/inference/wording/tokens';

/**
 * Each feature's weight before a course's labels say otherwise. The two that are log-odds already count
 * once; a name that fits in full counts like full agreement in any view of wording; the rest start at nothing.
 */
export const FEATURES = {
  constant: { mean: 0, deviation: 3 },
  /** The log of the summed odds of one error with each labelled option, by subject and wording. */
  likeness: { mean: 1, deviation: 0.5 },
  /** What responses add to those odds: on average, and at most. */
  meanLink: { mean: 1, deviation: 0.5 },
  bestLink: { mean: 0, deviation: 0.5 },
  size: { mean: 0, deviation: 0.5 },
  /** The closest labelled option in each view. */
  subject: { mean: 0, deviation: 2 },
  stem: { mean: 0, deviation: 2 },
  departure: { mean: 0, deviation: 2 },
  /** How much better another option of this question fits it. */
  rival: { mean: 0, deviation: 2 },
  /** Another option of this question has the label. */
  sibling: { mean: 0, deviation: 2 },
  nameInQuestion: { mean: 2, deviation: 3 },
  nameInSubject: { mean: 2, deviation: 3 },
  nameInOption: { mean: 2, deviation: 3 },
  /** Its name is like those given to options that depart from their key in the same way. */
  nameByDeparture: { mean: 0, deviation: 3 },
};
type Feature = keyof typeof FEATURES;
const ORDER = Object.keys(FEATURES) as Feature[];

const CANDIDATES = 30;
const NAME_DONORS = 30;

export interface Candidate {
  /** An index into `names`. */
  misconception: number;
  /** In the order of FEATURES. */
  features: Float64Array;
}

export class Resemblance {
  readonly names: string[];
  readonly labels: { option: number; question: number; misconception: number }[];
  private readonly labelsOf: number[][];
  private readonly nameSpace: TermSpace;
  private readonly search: Record<'stems' | 'departures' | 'names', (query: TermVector) => Float32Array>;

  constructor(
    private readonly likeness: Likeness,
    private readonly links: Links | undefined,
    labels: readonly Label[],
  ) {
    const { bank, stems, departures } = likeness;
    const named = groupBy(
      labels.filter(({ option }) => isWrong(bank, option)),
      ({ misconception }) => misconception,
    );
    this.names = [...named.keys()];
    this.labels = [...named.values()].flatMap((own, misconception) =>
      own.map(({ option }) => ({ option, question: bank.questionOf[option], misconception })),
    );
    this.labelsOf = [...groupBy(this.labels.keys(), (label) => this.labels[label].misconception).values()];
    this.nameSpace = new TermSpace(this.names.length, (name) => wordPieces(tokenise(this.names[name])), {
      searchedFromOutside: true,
    });
    this.search = {
      stems: searchable(this.labels.map(({ question }) => stems.vectors[question])),
      departures: searchable(this.labels.map(({ option }) => departures.vectors[option])),
      names: searchable(this.nameSpace.vectors),
    };
  }

  /**
   * The misconceptions nearest to an option. Its own labels are never read, so a labelled option can serve
   * as an example; `alone` hides those of its whole question.
   */
  candidatesFor(option: number, alone = false): Candidate[] {
    const { likeness, labels } = this;
    const { bank } = likeness;
    const own = bank.questionOf[option];
    const {
      question,
      option: { text },
    } = locate(bank, option);
    const [stems, departures] = [
      this.search.stems(likeness.stems.vectors[own]),
      this.search.departures(likeness.departures.vectors[option]),
    ];
    const subjects = likeness.subjectAgreements(own);
    const links = new Map(this.links ? linksOf(this.links, option) : []);
    const fit = (words = '') => this.search.names(this.nameSpace.vectorOf(wordPieces(tokenise(words))));
    const [inQuestion, inSubject, inOption] = [question.text, question.subjects.join(' '), text].map(fit);
    const byDeparture = this.namesLike(departures, own);

    const odds = new Float64Array(this.names.length);
    const promise = new Float64Array(this.names.length);
    labels.forEach((label, i) => {
      if (label.question === own && (alone || label.option === option)) return;
      // A sibling agrees in subject and stem for no better reason than being one.
      const agreement = subjects[label.question] + (label.question === own ? 0 : stems[i]) + departures[i];
      const each = Math.exp(priorLogOdds(agreement));
      odds[label.misconception] += each;
      promise[label.misconception] += each * Math.exp(links.get(label.option) ?? 0);
    });
    promise.forEach(
      (value, m) => (promise[m] = value * Math.exp(4 * (inQuestion[m] + inSubject[m] + byDeparture[m]))),
    );
    const floor = Math.max(Number.MIN_VALUE, promise.toSorted().at(-CANDIDATES) ?? 0);
    const rivals = question.options
      .map((_, position) => bank.optionStart[own] + position)
      .filter((other) => other !== option);

    return [...promise.keys()]
      .filter((m) => promise[m] >= floor)
      .sort((a, b) => promise[b] - promise[a])
      .slice(0, CANDIDATES)
      .map((m) => {
        const visible = this.labelsOf[m].filter(
          (i) => labels[i].question !== own || !(alone || labels[i].option === option),
        );
        const elsewhere = visible.filter((i) => labels[i].question !== own);
        const best = (among: number[], valueOf: (label: number) => number) =>
          among.reduce((most, i) => Math.max(most, valueOf(i)), 0);
        const linkTo = (i: number) => links.get(labels[i].option) ?? 0;
        const departure = best(visible, (i) => departures[i]);
        const rivalFit = (i: number) =>
          Math.max(
            ...rivals.map((rival) =>
              cosine(likeness.departures.vectors[rival], likeness.departures.vectors[labels[i].option]),
            ),
          );
        const features: Record<Feature, number> = {
          constant: 1,
          likeness: Math.log(odds[m]),
          meanLink: visible.reduce((sum, i) => sum + linkTo(i), 0) / visible.length,
          bestLink: best(visible, linkTo),
          size: Math.log(visible.length),
          subject: best(visible, (i) => subjects[labels[i].question]),
          stem: best(elsewhere, (i) => stems[i]),
          departure,
          rival: Math.max(0, best(elsewhere.slice(0, 20), rivalFit) - departure),
          sibling: Number(elsewhere.length < visible.length),
          nameInQuestion: inQuestion[m],
          nameInSubject: inSubject[m],
          nameInOption: inOption[m],
          nameByDeparture: byDeparture[m],
        };
        return { misconception: m, features: Float64Array.from(ORDER, (feature) => features[feature]) };
      });
  }

  /** Per misconception, how like its name is to those of the most similar labelled options of other questions. */
  private namesLike(similarity: Float32Array, own: number): Float32Array {
    const floor = Math.max(0.1, similarity.toSorted().at(-NAME_DONORS) ?? 0);
    const donors = [...similarity.keys()]
      .filter((i) => similarity[i] >= floor && this.labels[i].question !== own)
      .slice(0, NAME_DONORS);
    return this.search.names(
      blend(donors.map((i) => [this.nameSpace.vectors[this.labels[i].misconception], similarity[i] ** 2])),
    );
  }
}
