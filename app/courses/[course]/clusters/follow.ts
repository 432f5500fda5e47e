import { redirect } from 'next/navigation';
import { load, loadCluster, loadView, type Params } from '@/app/_server/load';
import { optionAt } from '@/lib/store/course/bank';
import { optionUndoneFrom } from '@/lib/store/labelling/changes/history';
import { survivorOf } from '@/lib/store/labelling/decisions';
import { placements } from '@/lib/views/options';

/**
 * Like `loadCluster`, but redirects if the cluster no longer exists: a merged one to its target, an archived one to
 * the library, an undone one to the cluster that its options returned to, and any other to the list.
 */
export async function followCluster(params: Params<'number'>) {
  const { course, findings } = await loadView((await params).course);
  const [number, home] = [Number((await params).number), `/courses/${course.id}`];
  const entry = findings.decisions.entries.get(number);
  if (entry?.mergedInto) redirect(`${home}/clusters/${survivorOf(findings.decisions, number)}`);
  if (entry?.archived) redirect(`${home}/library?show=archived&q=${number}`);
  const hasExisted = Number.isInteger(number) && number > 0 && number <= course.lastNumber;
  if (hasExisted && !findings.clusters.some((cluster) => cluster.number === number)) {
    const place = await load(optionUndoneFrom, course.id, number);
    const heir = place && placements(findings).get(optionAt(findings.bank, place))?.cluster;
    redirect(heir ? `${home}/clusters/${heir.number}` : `${home}/clusters?gone=${number}`);
  }
  return loadCluster(params);
}
