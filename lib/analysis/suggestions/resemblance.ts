/** How an option resembles each misconception's labelled options and name. */
import { group } from 'd3-array';
import { priorLogOdds, type OptionSimilarity } from '@/lib/analysis/wording/option-similarity';
import { cosine, coverage, searchable, TermSpace, type TermVector } from '@/lib/analysis/wording/term-space';
import { tokenise, wordPieces } from '@/lib/analysis/wording/tokens';
import type { Links } from '@/lib/data/analysis';
import { isWrong, locate, optionsOf } from '@/lib/data/dataset';
import type { Label } from '@/lib/data/guidance';
import { linksOf } from '@/lib/data/links';
import { finished } from '@/lib/data/steps';
import { Tally } from '@/lib/data/tally';

/**
 * The normal prior of each feature's weight. The two features that are already log-odds start at 1. A name that fits
 * in full counts about as much as full agreement in wording. The rest start at 0.
 */
export const FEATURES = {
  constant: { mean: 0, deviation: 3 },
  /** The log of the summed odds of one error with each labelled option, by subject and wording. */
  similarity: { mean: 1, deviation: 0.5 },
  /** What responses add to those odds: on average, and at most. */
  meanLink: { mean: 1, deviation: 0.5 },
  bestLink: { mean: 0, deviation: 0.5 },
  size: { mean: 0, deviation: 0.5 },
  /** The share of its labelled options that are in this option's subject. */
  inSubject: { mean: 0, deviation: 2 },
  /** The agreement with its closest labelled option, in each of the three respects. */
  subject: { mean: 0, deviation: 2 },
  stem: { mean: 0, deviation: 2 },
  departure: { mean: 0, deviation: 2 },
  /** How much better another option of this question fits it. */
  rival: { mean: 0, deviation: 2 },
  /** Another option of this question has the label. */
  sibling: { mean: 0, deviation: 2 },
  /**
   * How similar its name is to the text of the question, subjects and option, and how much of the name that text
   * holds.
   */
  nameSimilarity: { mean: 2, deviation: 3 },
  nameFound: { mean: 2, deviation: 3 },
};
export type Feature = keyof typeof FEATURES;
export const ORDER = Object.keys(FEATURES) as Feature[];

const CANDIDATES = 50;
/** The weight of the name in choosing candidates: enough for a name that fits to qualify on its own. */
const NAME_WEIGHT = 8;
const RIVALLED_LABELS = 10;
/** In a large course nearly every label has nothing in common with the option. */
const UNRELATED_ODDS = Math.exp(priorLogOdds(0));

export interface Candidate {
  /** An index into `names`. */
  misconception: number;
  /** In the order of FEATURES. */
  features: Float64Array;
}

interface Labelled {
  /** Its place in `labels`. */
  index: number;
  option: number;
  question: number;
  misconception: number;
}

export class Resemblance {
  readonly names: string[];
  readonly labels: Labelled[];
  private readonly labelsOf: Labelled[][];
  private readonly nameSpace: TermSpace;
  private readonly search: Record<'stems' | 'departures' | 'names', (query: TermVector) => Float32Array>;
  private last?: { option: number; comparisons: ReturnType<Resemblance['compare']> };

  constructor(
    private readonly similarity: OptionSimilarity,
    private readonly links: Links | undefined,
    labels: readonly Label[],
    /** Its index of the names is reused if they are the same, as they are after most decisions. */
    previous?: Resemblance,
  ) {
    const { bank, stems, departures } = similarity;
    const named = group(
      labels.filter(({ option }) => isWrong(bank, option)),
      ({ misconception }) => misconception,
    );
    this.names = [...named.keys()];
    let index = 0;
    this.labelsOf = [...named.values()].map((own, misconception) =>
      own.map(({ option }) => ({ index: index++, option, question: bank.questionOf[option], misconception })),
    );
    this.labels = this.labelsOf.flat();
    const sameNames = previous && JSON.stringify(previous.names) === JSON.stringify(this.names);
    this.nameSpace = sameNames ? previous.nameSpace : nameSpaceOf(this.names);
    this.search = {
      stems: searchable(this.labels.map(({ question }) => stems.vectors[question])),
      departures: searchable(this.labels.map(({ option }) => departures.vectors[option])),
      names: searchable(this.nameSpace.vectors),
    };
  }

  /**
   * The misconceptions nearest to an option. Its own labels are never read, so a labelled option can serve
   * as an example; `hideSiblings` hides those of its whole question.
   */
  candidatesFor(option: number, hideSiblings = false): Candidate[] {
    const { bank } = this.similarity;
    const own = bank.questionOf[option];
    const isVisible = (label: Labelled) =>
      label.question !== own || !(hideSiblings || label.option === option);
    const { subject, stem, departure, link, rival, words } = this.comparisonsOf(option);
    const nameSimilarity = this.search.names(words);

    const odds = new Float64Array(this.names.length);
    const shortlist = new Tally(this.names.length);
    const nameFactor = nameSimilarity.map((similarity) => Math.exp(NAME_WEIGHT * similarity));
    for (const label of this.labels) {
      if (!isVisible(label)) continue;
      const agreement = subject(label) + stem(label) + departure(label);
      const byResponses = link(label) === 0 ? 1 : Math.exp(link(label));
      const each = agreement === 0 ? UNRELATED_ODDS : Math.exp(priorLogOdds(agreement));
      odds[label.misconception] += each;
      shortlist.add(label.misconception, each * nameFactor[label.misconception] * byResponses);
    }

    return shortlist.top(CANDIDATES).map((misconception) => {
      const visible = this.labelsOf[misconception].filter(isVisible);
      const elsewhere = visible.filter(({ question }) => question !== own);
      const features: Record<Feature, number> = {
        constant: 1,
        similarity: Math.log(odds[misconception]),
        meanLink: mean(visible, link),
        bestLink: best(visible, link),
        size: Math.log(visible.length),
        inSubject: mean(visible, subject),
        subject: best(visible, subject),
        stem: best(visible, stem),
        departure: best(visible, departure),
        rival: Math.max(0, best(elsewhere.slice(0, RIVALLED_LABELS), rival) - best(visible, departure)),
        sibling: Number(elsewhere.length < visible.length),
        nameSimilarity: nameSimilarity[misconception],
        nameFound: coverage(this.nameSpace.vectors[misconception], words),
      };
      return { misconception, features: new Float64Array(ORDER.map((feature) => features[feature])) };
    });
  }

  /** Of a misconception's labelled options, the one most like this option: from another question, if there is one. */
  closestLabel(option: number, misconception: number): number {
    const { subject, stem, departure, link } = this.comparisonsOf(option);
    const own = this.similarity.bank.questionOf[option];
    const closeness = (label: Labelled) =>
      label.question === own
        ? -Infinity
        : priorLogOdds(subject(label) + stem(label) + departure(label)) + link(label);
    return this.labelsOf[misconception].reduce((a, b) => (closeness(b) > closeness(a) ? b : a)).option;
  }

  /** Keeps the last result, since `closestLabel` is called for the option that was just ranked. */
  private comparisonsOf(option: number) {
    if (this.last?.option !== option) this.last = { option, comparisons: this.compare(option) };
    return this.last.comparisons;
  }

  /** Functions that compare an option with any labelled option, and its text as a vector in the space of the names. */
  private compare(option: number) {
    const { bank, stems, departures } = this.similarity;
    const own = bank.questionOf[option];
    const {
      question,
      option: { text },
    } = locate(bank, option);
    const bySubject = this.similarity.subjectAgreements(own);
    const byStem = this.search.stems(stems.vectors[own]);
    const byDeparture = this.search.departures(departures.vectors[option]);
    const links = new Float32Array(bank.questionOf.length);
    for (const [other, weight] of this.links ? linksOf(this.links, option) : []) links[other] = weight;
    const rivals = optionsOf(bank, own)
      .filter((other) => other !== option)
      .map((other) => departures.vectors[other]);
    const texts = [question.text, ...question.subjects, question.options.at(question.key)?.text, text];
    return {
      subject: (label: Labelled) => bySubject[label.question],
      // Another option of the same question always has the same stem, which is no evidence.
      stem: (label: Labelled) => (label.question === own ? 0 : byStem[label.index]),
      departure: (label: Labelled) => byDeparture[label.index],
      link: (label: Labelled) => links[label.option],
      rival: (label: Labelled) => best(rivals, (vector) => cosine(vector, departures.vectors[label.option])),
      words: this.nameSpace.vectorOf(wordPieces(texts.flatMap((each) => tokenise(each)))),
    };
  }
}

function nameSpaceOf(names: string[]): TermSpace {
  const termsOf = (name: number) => wordPieces(tokenise(names[name]));
  return finished(TermSpace.reading(names.length, termsOf, { searchedFromOutside: true }));
}

function best<Item>(items: Item[], valueOf: (item: Item) => number): number {
  return items.reduce((most, item) => Math.max(most, valueOf(item)), 0);
}

function mean<Item>(items: Item[], valueOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0) / items.length;
}
