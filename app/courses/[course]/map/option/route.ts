import { notFound } from 'next/navigation';
import type { NextRequest } from 'next/server';
import { loadView, type Params } from '@/app/_server/load';
import { NONE } from '@/lib/data/dataset';
import { optionAt } from '@/lib/store/course/bank';
import { placements } from '@/lib/views/options';
import { shownOption, type ShownQuestion } from '@/lib/views/questions';

export interface PointDetail {
  shown: ShownQuestion;
  cluster?: { number: number; name: string | null; labelled: boolean };
}

/** Replies with the question and option of one point of the map. */
export async function GET({ nextUrl }: NextRequest, { params }: { params: Params }) {
  const view = await loadView((await params).course);
  const [question, position] = ['question', 'position'].map((name) => Number(nextUrl.searchParams.get(name)));
  const option = optionAt(view.data, { question, position });
  if (option === NONE) notFound();
  const placed = placements(view.findings).get(option);
  const cluster = placed && {
    number: placed.cluster.number,
    name: placed.cluster.name,
    labelled: placed.labelled,
  };
  return Response.json({ shown: shownOption(view, option), cluster } satisfies PointDetail);
}
