import { group } from 'd3-array';
import { locate, wrongOptions, type Dataset } from '@/lib/data/dataset';
import { narrowestSubjects, questionsBySubject } from '@/lib/data/subjects';
import { memoByIdentity } from '@/lib/runtime/memoize';
import type { CourseView } from '@/lib/views/course-view';
import { namedOptions } from '@/lib/views/labelling/review';
import { placements } from '@/lib/views/options';
import { hasEveryWord, searchOptions, type Query } from '@/lib/views/search';

/** The map's points as columns, which keeps 80,000 of them to about a megabyte. */
export interface Points {
  x: Float32Array;
  y: Float32Array;
  question: Int32Array;
  position: Uint8Array;
  /** The number of the point's cluster, which gives its colour, or 0 for none. */
  cluster: Int32Array;
  /** 1 if the option has a label, or is marked "no nameable error". */
  decided: Uint8Array;
  /** 1 if the option passes the search and the subject filter. */
  matched: Uint8Array;
  /** Subjects and misconceptions, each with the middle and half the width of what it names. Largest first. */
  captions: { text: string; x: number; y: number; r: number; subject: boolean }[];
}

export function pointsOf({ findings, data }: CourseView, { q, subject, colour }: Query): Points {
  const { options, subjects, ...places } = placesOf(data, findings.result?.map);
  const [placed, named, marked] = [
    placements(findings),
    namedOptions(findings),
    new Set(findings.decisions.unnameable),
  ];
  const byName = hasEveryWord(q ?? '');
  const byWording = q ? new Set(searchOptions(findings.bank, options, q)) : undefined;
  const [cluster, decided, matched] = [
    new Int32Array(options.length),
    new Uint8Array(options.length),
    new Uint8Array(options.length),
  ];
  const nameOf: (string | null | undefined)[] = [];
  options.forEach((option, i) => {
    const [own, isNamed] = [placed.get(option)?.cluster, named.has(option)];
    nameOf.push(own?.name);
    cluster[i] = colour === 'label' && !isNamed ? 0 : (own?.number ?? 0);
    decided[i] = Number(isNamed || marked.has(option));
    matched[i] = Number(
      (!subject || locate(data, option).question.subjects.includes(subject)) &&
        (!byWording || byWording.has(option) || byName(own?.name?.toLowerCase() ?? '')),
    );
  });
  const names = [...group(options.keys(), (i) => nameOf[i])].flatMap(([name, points]) =>
    name ? captionOf(places, name, points, false) : [],
  );
  const captions = [...subjects, ...names].filter(({ text }) => text).sort((a, b) => b.r - a.r);
  return { ...places, cluster, decided, matched, captions };
}

/** The part of the points that no decision changes, computed once. */
const placesOf = memoByIdentity((data: Dataset, map: Float32Array | undefined = new Float32Array()) => {
  const options = wrongOptions(data).filter((option) => Number.isFinite(map[2 * option]));
  const places = {
    x: new Float32Array(options.map((option) => map[2 * option])),
    y: new Float32Array(options.map((option) => map[2 * option + 1])),
    question: new Int32Array(options.map((option) => data.questionOf[option])),
    position: new Uint8Array(options.map((option) => locate(data, option).position)),
  };
  const [subjectOf, sizes] = [narrowestSubjects(data), questionsBySubject(data)];
  const subjects = [...group(options.keys(), (i) => subjectOf[places.question[i]]).values()].map((points) => {
    const [narrowest = ''] = data.questions[places.question[points[0]]].subjects.toSorted(
      (a, b) => (sizes.get(a)?.length ?? 0) - (sizes.get(b)?.length ?? 0),
    );
    return captionOf(places, narrowest, points, true);
  });
  return { ...places, options, subjects };
});

function captionOf(places: Pick<Points, 'x' | 'y'>, text: string, points: number[], subject: boolean) {
  // Medians, since a few of its options may lie on other islands.
  const [x, y] = [places.x, places.y].map(
    (axis) => new Float32Array(points.map((point) => axis[point])).sort()[points.length >> 1],
  );
  return { text, x, y, r: Math.sqrt(points.length) * (subject ? 1.8 : 1), subject };
}
