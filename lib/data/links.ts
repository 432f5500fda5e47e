import type { Links } from './analysis';

/** Builds weighted links between options, one option's row after another. */
export function buildLinks(
  size: number,
  rowOf: (option: number) => Iterable<readonly [other: number, weight: number]>,
): Links {
  const start = new Int32Array(size + 1);
  const rows = Array.from({ length: size }, (_, option) => {
    const row = [...rowOf(option)];
    start[option + 1] = start[option] + row.length;
    return {
      other: Int32Array.from(row, ([other]) => other),
      weight: Float32Array.from(row, ([, weight]) => weight),
    };
  });
  const links = { start, other: new Int32Array(start[size]), weight: new Float32Array(start[size]) };
  rows.forEach(({ other, weight }, option) => {
    links.other.set(other, start[option]);
    links.weight.set(weight, start[option]);
  });
  return links;
}

export function linksOf({ start, other, weight }: Links, option: number): [other: number, weight: number][] {
  const row: [number, number][] = [];
  for (let at = start[option]; at < start[option + 1]; at++) row.push([other[at], weight[at]]);
  return row;
}
