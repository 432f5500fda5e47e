// In an archive's responses.csv a student is known by name alone, so no two may share one.
import { tidy } from '@/lib/formats/tables/cells';

/** The second Sam Smith is "Sam Smith (2)". */
export function distinctNames(names: readonly string[]): string[] {
  const keyOf = (name: string) => tidy(name).toLowerCase();
  const [given, taken] = [new Set(names.map(keyOf)), new Set<string>()];
  return names.map((name) => {
    let distinct = name;
    for (let n = 2; taken.has(keyOf(distinct)) || (distinct !== name && given.has(keyOf(distinct))); n++)
      distinct = `${name} (${n})`;
    taken.add(keyOf(distinct));
    return distinct;
  });
}
