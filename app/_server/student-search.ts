// A name that is searched for is encrypted in the address, which outlasts "Hide names" in the browser's history.
import { symmetricDecrypt, symmetricEncrypt } from 'better-auth/crypto';
import { redirect } from 'next/navigation';
import type { StudentBox } from '@/app/_ui/forms/filters';
import { withQuery } from '@/app/_ui/pager';
import { signingSecret } from '@/lib/store/db/data-folder';
import type { Query } from '@/lib/views/search';
import { namesHidden } from './hidden-names';

export function sealSearch(text: string): Promise<string> {
  return symmetricEncrypt({ key: signingSecret(), data: text });
}

/** Filters `all` by the search text in `q`, and gives what the search box needs. */
export async function searchStudents<Student extends { label: string }>(
  query: Query,
  all: Student[],
  wordsOf: (student: Student) => (string | undefined)[] = ({ label }) => [label],
): Promise<{ found: Student[]; box: StudentBox }> {
  const [{ q = '' }, hidden] = [query, await namesHidden()];
  // A search that someone typed into the address is not encrypted, and is used as it is.
  const text = q && (await symmetricDecrypt({ key: signingSecret(), data: q }).catch(() => q));
  const sought = text.toLowerCase();
  const found = sought
    ? all.filter((student) => wordsOf(student).some((words) => words?.toLowerCase().includes(sought)))
    : all;
  // Search text that is not part of any pseudonym may be a name.
  if (hidden && sought && found.length === 0) redirect(withQuery(query, { q: undefined }));
  return { found, box: { text, hidden } };
}
