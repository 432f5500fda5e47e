import type { NextRequest } from 'next/server';
import { load, type Params } from '@/app/_server/load';
import { readFindings } from '@/lib/store/course/course-state';
import { recentlyUsed } from '@/lib/store/labelling/attribution';
import { count, titleOf } from '@/lib/views/format';
import { commonestSubjects } from '@/lib/views/options';

export interface Destination {
  number: number;
  title: string;
  detail: string;
}

const RECENT = 5;

/**
 * Lists the clusters that a question's options could join: recently used names, then its subjects' clusters.
 * For blind labelling it lists names only, in an order that reveals nothing about anyone's labels.
 */
export async function GET(request: NextRequest, { params }: { params: Params }) {
  const { course } = await params;
  const { bank, clusters, decisions } = await load(readFindings, course);
  const [show, question] = ['show', 'question'].map((name) => request.nextUrl.searchParams.get(name));
  const offered = clusters.filter(
    ({ name, members }) => name !== null || (show === 'all' && members.length > 0),
  );
  if (show === 'blind') {
    return Response.json(
      offered
        .map((cluster): Destination => ({
          number: cluster.number,
          title: titleOf(cluster),
          detail: cluster.description,
        }))
        .sort((a, b) => a.title.localeCompare(b.title)),
    );
  }

  const recent = (await load(recentlyUsed, course, RECENT)).reverse();
  const near = question ? (bank.questions.at(Number(question))?.subjects ?? []) : [];
  const ranked = offered.map((cluster) => {
    const subjects = [
      ...new Set([
        ...(decisions.entries.get(cluster.number)?.subjects ?? []),
        ...commonestSubjects(bank, cluster.members),
      ]),
    ];
    const detail = [count(cluster.members.length, 'option'), ...subjects.slice(0, 2)].join(' · ');
    const rank =
      4 * (1 + recent.indexOf(cluster.number)) +
      2 * Number(subjects.some((subject) => near.includes(subject))) +
      Number(cluster.name !== null);
    return { rank, destination: { number: cluster.number, title: titleOf(cluster), detail } };
  });
  return Response.json(ranked.sort((a, b) => b.rank - a.rank).map(({ destination }) => destination));
}
