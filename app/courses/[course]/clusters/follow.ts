import { redirect } from 'next/navigation';
import { loadCluster, loadView, type Params } from '@/app/_server/load';
import { survivorOf } from '@/lib/db/decisions';

/** `loadCluster`, except that a merged cluster's address leads to what it became, and an archived one's to the library. */
export async function followCluster(params: Params<'number'>) {
  const { course, number } = await params;
  const { decisions } = (await loadView(course)).findings;
  const entry = decisions.entries.get(Number(number));
  if (entry?.mergedInto) redirect(`/courses/${course}/clusters/${survivorOf(decisions, entry.number)}`);
  if (entry?.archived) redirect(`/courses/${course}/library?show=archived&q=${entry.number}`);
  return loadCluster(params);
}
