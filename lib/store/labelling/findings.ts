import type { Bank } from '@/lib/data/dataset';
import type { Course } from '@/lib/store/accounts/access';
import { read } from '@/lib/store/db/connection';
import type { RunResult } from '@/lib/store/runs/results';
import type { Decisions } from './decisions';
import { keepUnchanged, overlay, type ShownCluster } from './overlay';

/** What the course's last finished run found, and what people have made of it. */
export interface Findings {
  /** The course's decision version. A decision names the one that its author saw. */
  version: number;
  bank: Bank;
  decisions: Decisions;
  clusters: ShownCluster[];
  result?: RunResult;
  /** The file of each question that has an image. */
  pictures: Map<number, string>;
}

/** Clusters that are as they were in `earlier` stay the same objects, so that what was computed from them is kept. */
export async function loadFindings(
  course: Course,
  { bank, decisions, result }: Pick<Findings, 'bank' | 'decisions' | 'result'>,
  earlier?: Findings,
): Promise<Findings> {
  const clusters = overlay(bank, result?.clusters ?? [], decisions);
  const isOfSameRun = earlier?.bank === bank && earlier.result === result;
  const pictures = await read().picture.findMany({ where: { courseId: course.id } });
  return {
    version: course.decisionVersion,
    bank,
    decisions,
    clusters: isOfSameRun ? keepUnchanged(earlier.clusters, clusters) : clusters,
    result,
    pictures: new Map(pictures.map(({ question, file }) => [question, file])),
  };
}
