/** How a wrong option departs from the correct one, in terms that carry from question to question. */
import { isNumber, masked, runs } from './tokens';

/** With more numbers than this in the question, almost any value can be made from them. */
const MAX_GIVENS = 5;

const OF_KEY: Record<string, (value: number, key: number) => boolean> = {
  negated: (value, key) => near(value, -key),
  reciprocal: (value, key) => near(value * key, 1),
  doubled: (value, key) => near(value, 2 * key),
  halved: (value, key) => near(value, key / 2),
  squared: (value, key) => near(value, key * key),
  rooted: (value, key) => near(value * value, key),
  'ten times': (value, key) => near(value, 10 * key),
  'a tenth': (value, key) => near(value, key / 10),
  'point moved': (value, key) => near(Math.log10(value / key), Math.round(Math.log10(value / key))),
  'one more': (value, key) => near(value - key, Math.min(lastPlace(value), lastPlace(key))),
  'one less': (value, key) => near(key - value, Math.min(lastPlace(value), lastPlace(key))),
  'rest of a whole': (value, key) => [1, 90, 100, 180, 360].some((whole) => near(value + key, whole)),
};

const OF_GIVENS: Record<string, (a: number, b: number) => number> = {
  sum: (a, b) => a + b,
  difference: (a, b) => a - b,
  product: (a, b) => a * b,
  quotient: (a, b) => a / b,
  power: (a, b) => a ** b,
};

export function departure(option: string[], key: string[], stem: string[]): string[] {
  if (option.length === 0 || key.length === 0) return [];
  return [...edits(option, key), ...arithmetic(option, key, stem)];
}

function edits(option: string[], key: string[]): string[] {
  const pieces = (tokens: string[]) => [
    ...tokens.map(masked),
    ...runs(['^^', ...tokens.map(masked), '$$'], 2),
  ];
  const sorted = (tokens: string[]) => tokens.toSorted().join(' ');
  return [
    ...without(pieces(option), pieces(key)).map((piece) => `adds ${piece}`),
    ...without(pieces(key), pieces(option)).map((piece) => `drops ${piece}`),
    ...(sorted(option) === sorted(key) ? ['reordered'] : []),
  ];
}

function arithmetic(option: string[], key: string[], stem: string[]): string[] {
  const givens = [...new Set(numbersIn(stem).map(Math.abs))].slice(0, MAX_GIVENS);
  const [values, keys] = [numbersIn(option), numbersIn(key)];
  const features = values.flatMap((value, place) => {
    const expected = values.length === keys.length ? keys[place] : NaN;
    const found = near(value, expected)
      ? ['kept']
      : [
          ...comparedWith(value, expected),
          ...(keys.some((other) => near(value, other)) ? ['moved'] : []),
          ...madeFrom(Math.abs(value), givens),
        ];
    const placed = found.map((feature) => `${feature} at ${place} of ${values.length}`);
    return near(value, expected) ? placed : [...found, ...placed];
  });
  return [
    ...features,
    ...comparedWith(fractionIn(option), fractionIn(key)).map((feature) => `fraction ${feature}`),
  ];
}

function comparedWith(value: number, key: number): string[] {
  if (Number.isNaN(value + key)) return [];
  if (near(value, key)) return ['equal'];
  const relations = Object.keys(OF_KEY).filter((name) => OF_KEY[name](value, key));
  return near(value, -key)
    ? relations
    : [...relations, Math.abs(value) > Math.abs(key) ? 'larger' : 'smaller'];
}

function madeFrom(value: number, givens: number[]): string[] {
  const copied = givens.findIndex((given) => near(value, given));
  if (copied >= 0) return ['given', `given ${copied}`];
  return [
    ...Object.keys(OF_KEY)
      .filter((name) => givens.some((given) => OF_KEY[name](value, given)))
      .map((name) => `given ${name}`),
    ...Object.keys(OF_GIVENS).filter((name) =>
      givens.some((a) => givens.some((b) => a !== b && near(value, OF_GIVENS[name](a, b)))),
    ),
  ];
}

function numbersIn(tokens: string[]): number[] {
  return tokens.flatMap((token, i) =>
    isNumber(token) ? [Number(token.replaceAll(',', '')) * (tokens[i - 1] === '-' ? -1 : 1)] : [],
  );
}

/** The value of a lone fraction, else NaN. */
function fractionIn(tokens: string[]): number {
  const numbers = numbersIn(tokens);
  if (numbers.length !== 2 || !(tokens.includes('\\frac') || tokens.includes('/'))) return NaN;
  return (numbers[0] / numbers[1]) * (tokens[0] === '-' && tokens[1] === '\\frac' ? -1 : 1);
}

/** 1 for a whole number, 0.01 for 2.35. */
function lastPlace(value: number): number {
  return 10 ** -(String(value).split('.').at(1)?.length ?? 0);
}

function near(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-9 * Math.abs(b) && Number.isFinite(b);
}

/** `items` less one occurrence for each of `others`. */
function without(items: string[], others: string[]): string[] {
  const left = [...items];
  for (const other of others) if (left.includes(other)) left.splice(left.indexOf(other), 1);
  return left;
}
