import type { CourseView } from '@/app/_server/load';
import { placements } from '@/app/_server/options';
import { namedOptions } from '@/app/_server/review';
import { hasEveryWord, searchOptions } from '@/app/_server/search';
import type { Query } from '@/app/_ui/pager';
import { locate, wrongOptions } from '@/lib/data/dataset';
import { groupBy } from '@/lib/data/groups';
import { narrowestSubjects, questionsBySubject } from '@/lib/data/subjects';

/** The map's points as columns, which keeps 80,000 of them to about a megabyte. */
export interface Points {
  x: Float32Array;
  y: Float32Array;
  question: Int32Array;
  position: Uint8Array;
  /** The number that gives its colour, or 0 for none. */
  cluster: Int32Array;
  /** It has a label or no nameable error. */
  decided: Uint8Array;
  /** It passes the search and the subject filter. */
  matched: Uint8Array;
  /** Subjects and misconceptions, each with the middle and half the width of what it names. Largest first. */
  captions: { text: string; x: number; y: number; r: number; subject: boolean }[];
}

export function pointsOf({ findings, data }: CourseView, { q, subject, colour }: Query): Points {
  const map = findings.result?.map ?? new Float32Array();
  const options = wrongOptions(data).filter((option) => Number.isFinite(map[2 * option]));
  const [placed, named, marked] = [
    placements(findings),
    namedOptions(findings),
    new Set(findings.decisions.unnameable),
  ];
  const byName = hasEveryWord(q ?? '');
  const byWording = q ? new Set(searchOptions(findings.bank, options, q)) : undefined;
  const matches = (option: number) =>
    (!subject || locate(data, option).question.subjects.includes(subject)) &&
    (!byWording || byWording.has(option) || byName(placed.get(option)?.cluster.name?.toLowerCase() ?? ''));
  const clusterOf = (option: number) =>
    colour === 'label' && !named.has(option) ? 0 : (placed.get(option)?.cluster.number ?? 0);

  const caption = (text: string, some: number[], isSubject: boolean) => {
    // Medians, since a few of its options may lie on other islands.
    const [xs, ys] = [0, 1].map((axis) => Float32Array.from(some, (option) => map[2 * option + axis]).sort());
    const middle = some.length >> 1;
    return {
      text,
      x: xs[middle],
      y: ys[middle],
      r: Math.sqrt(some.length) * (isSubject ? 1.8 : 1),
      subject: isSubject,
    };
  };
  const subjectOf = narrowestSubjects(data);
  const sizes = questionsBySubject(data);
  const captions = [
    ...[...groupBy(options, (option) => subjectOf[data.questionOf[option]]).values()].map((some) => {
      const [narrowest = ''] = locate(data, some[0]).question.subjects.toSorted(
        (a, b) => (sizes.get(a)?.length ?? 0) - (sizes.get(b)?.length ?? 0),
      );
      return caption(narrowest, some, true);
    }),
    ...[...groupBy(options, (option) => placed.get(option)?.cluster.name)].flatMap(([name, some]) =>
      name ? caption(name, some, false) : [],
    ),
  ];
  return {
    x: Float32Array.from(options, (option) => map[2 * option]),
    y: Float32Array.from(options, (option) => map[2 * option + 1]),
    question: Int32Array.from(options, (option) => data.questionOf[option]),
    position: Uint8Array.from(options, (option) => option - data.optionStart[data.questionOf[option]]),
    cluster: Int32Array.from(options, clusterOf),
    decided: Uint8Array.from(options, (option) => Number(named.has(option) || marked.has(option))),
    matched: Uint8Array.from(options, (option) => Number(matches(option))),
    captions: captions.filter(({ text }) => text).sort((a, b) => b.r - a.r),
  };
}
