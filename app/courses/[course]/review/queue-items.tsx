import type { ReactNode } from 'react';
import { paginate } from '@/app/_ui/pager';
import { optionTitle } from '@/lib/data/dataset';
import { optionAt, placeOf } from '@/lib/store/course/bank';
import type { CourseView } from '@/lib/views/course-view';
import type { Query } from '@/lib/views/search';
import type { QueueProps } from './queue';

/** How many options are sent ahead of the one that is shown. */
const AHEAD = 4;

/** The part of a queue around the place in the address, and the option that the address names. */
export function queueItems(
  { data }: CourseView,
  queue: number[],
  query: Query,
  draw: (option: number) => { card: ReactNode; suggestions?: ReactNode },
): QueueProps {
  const { skipped, total } = paginate(queue, query, 1);
  const [question, position] = (/^(\d+)-(\d+)$/.exec(query.at ?? '') ?? []).slice(1).map(Number);
  const named = queue.indexOf(optionAt(data, { question, position }));
  const near = Array.from({ length: AHEAD + 2 }, (_, i) => skipped - 1 + i);
  const items = [...new Set([...near, named])]
    .filter((index) => index in queue)
    .map((index) => {
      const option = queue[index];
      return { index, place: placeOf(data, option), title: optionTitle(data, option), ...draw(option) };
    });
  return { items, skipped, total, query };
}
