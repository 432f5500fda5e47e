import { sum } from 'd3-array';
import { Groups } from '@/lib/data/groups';
import { mapping, type Steps } from '@/lib/data/steps';

/** A term in more documents than this says little, and searching by it would take most of the time. */
const MAX_POSTINGS = 1500;

/** Unit length, with terms in rising order. */
export interface TermVector {
  terms: Int32Array;
  weights: Float32Array;
}

/** Documents as vectors of inverse document frequencies (IDF): a term counts for more the rarer it is in this course. */
export class TermSpace {
  readonly vectors: TermVector[] = [];

  static *reading(
    count: number,
    termsOf: (document: number) => string[],
    { searchedFromOutside = false } = {},
  ): Steps<TermSpace> {
    const numbers = new Map<string, number>();
    const numberOf = (term: string) => numbers.get(term) ?? numbers.set(term, numbers.size).size - 1;
    const documents = yield* mapping(Array(count).keys(), (document) =>
      Int32Array.from(new Set(termsOf(document)), numberOf).sort(),
    );
    const frequency = new Float32Array(numbers.size);
    for (const terms of documents) for (const term of terms) frequency[term]++;
    const written = documents.filter((terms) => terms.length > 0).length;
    const space = new TermSpace(
      numbers,
      frequency.map((count) => Math.log((written + 1) / count)),
    );
    for (const terms of documents) {
      // A term of one document can match no other, so it does not count against a match either.
      space.vectors.push(space.weigh(terms.filter((term) => searchedFromOutside || frequency[term] > 1)));
      yield;
    }
    return space;
  }

  private constructor(
    private readonly numbers: Map<string, number>,
    private readonly idf: Float32Array,
  ) {}

  /** The vector of a text from outside the collection. Terms that the collection lacks are left out. */
  vectorOf(terms: string[]): TermVector {
    return this.weigh(
      Int32Array.from([...new Set(terms)].flatMap((term) => this.numbers.get(term) ?? [])).sort(),
    );
  }

  private weigh(terms: Int32Array): TermVector {
    const length = Math.sqrt(terms.reduce((sum, term) => sum + this.idf[term] ** 2, 0));
    const weights = new Float32Array(terms.length);
    terms.forEach((term, i) => (weights[i] = this.idf[term] / length));
    return { terms, weights };
  }
}

export function cosine(a: TermVector, b: TermVector): number {
  let total = 0;
  for (let i = 0, j = 0; i < a.terms.length && j < b.terms.length;) {
    if (a.terms[i] < b.terms[j]) i++;
    else if (a.terms[i] > b.terms[j]) j++;
    else total += a.weights[i++] * b.weights[j++];
  }
  return total;
}

/** How much of `part`, from 0 to 1, is made of terms that `whole` has too. */
export function coverage(part: TermVector, whole: TermVector): number {
  let total = 0;
  for (let i = 0, j = 0; i < part.terms.length; i++) {
    while (j < whole.terms.length && whole.terms[j] < part.terms[i]) j++;
    if (whole.terms[j] === part.terms[i]) total += part.weights[i] ** 2;
  }
  return total;
}

/** Gives a function from a query to its cosine with each of `vectors`, leaving out the commonest terms. */
export function searchable(vectors: readonly TermVector[]): (query: TermVector) => Float32Array {
  const size = sum(vectors, ({ terms }) => terms.length);
  const [term, owner, weight] = [new Int32Array(size), new Int32Array(size), new Float32Array(size)];
  let filled = 0;
  vectors.forEach(({ terms, weights }, index) => {
    if (terms.length === 0) return;
    term.set(terms, filled);
    weight.set(weights, filled);
    owner.fill(index, filled, (filled += terms.length));
  });
  const postings = new Groups(term);
  return ({ terms, weights }) => {
    const scores = new Float32Array(vectors.length);
    for (let i = 0; i < terms.length && terms[i] < postings.count; i++) {
      const entries = postings.of(terms[i]);
      if (entries.length > MAX_POSTINGS) continue;
      for (let e = 0; e < entries.length; e++) scores[owner[entries[e]]] += weights[i] * weight[entries[e]];
    }
    return scores;
  };
}
