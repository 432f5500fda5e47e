// Whether two names or ids belong to the same child.
import { distance } from 'fastest-levenshtein';
import type { StudentIdentity } from '@/lib/data/importing';

export type StudentMatch = 'same' | 'same name' | 'doubtful' | 'different';

export const valueOf = (id: string) => id.slice(id.indexOf(':') + 1);
const sourceOf = (id: string) => id.slice(0, id.indexOf(':'));

/** What a person is called: their name, else their first id. */
export const calledOf = ({ name, ids }: StudentIdentity) => name ?? valueOf(ids[0]);

/** Normalises a name, so that "MARSH, Ivy" and "ivy marsh" are equal. */
export function plainName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^([^,]+),([^,]+)$/, '$2 $1')
    .replace(/['’`.]/g, '')
    .replace(/[\s-]+/g, ' ')
    .trim();
}

export function matchStudents(
  one: StudentIdentity,
  other: StudentIdentity,
  classesDiffer: boolean,
): StudentMatch {
  const shared = one.ids.filter((id) => other.ids.includes(id));
  const sameName = plainName(calledOf(one)) === plainName(calledOf(other));
  if (shared.some((id) => sourceOf(id) === 'email')) return 'same';
  if (shared.length > 0) {
    // A shared id is not proof, since many teachers number their students from 1.
    if (one.name && other.name) return sameName || areNear(one.name, other.name) ? 'same' : 'doubtful';
    return classesDiffer ? 'doubtful' : 'same';
  }
  if (!sameName || !(one.name ?? other.name)) return 'different';
  const idsClash = one.ids.some((id) => other.ids.some((theirs) => sourceOf(theirs) === sourceOf(id)));
  return idsClash || classesDiffer ? 'doubtful' : 'same name';
}

/** Whether two names differ only by a typo, a dropped accent, word order, or a short form such as "Ivy M". */
export function areNear(one: string, other: string): boolean {
  if (one.replace(/\D/g, '') !== other.replace(/\D/g, '')) return false;
  const [fewer, more] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.join('').length - b.join('').length);
  const shortens =
    fewer.some((word) => word.length > 1 && more.includes(word)) &&
    fewer.every((word) => more.some((whole) => whole.startsWith(word)));
  const [a, b] = [fewer.join(' '), more.join(' ')];
  const slips = Math.min(distance(a, b), distance(fewer.toSorted().join(' '), more.toSorted().join(' ')));
  return shortens || slips <= (b.length < 5 ? 0 : b.length < 9 ? 1 : 2);
}

function wordsOf(name: string): string[] {
  return plainName(name).normalize('NFD').replace(/\p{M}/gu, '').split(' ');
}
