import { activityOf, isoDay } from '@/app/_server/answers';
import { rounded } from '@/app/_server/download';
import type { Member } from '@/app/_server/groups';
import { heatMapOf } from '@/app/_server/heat-map';
import { effectOf, lessonsIn } from '@/app/_server/lessons';
import type { CourseView } from '@/app/_server/load';
import { quizOf } from '@/app/_server/quiz';
import { errorIn, errorsIn, type GroupError } from '@/app/_server/group-errors';
import { byUrgency, countOf, type Standing } from '@/app/_server/standings';
import type { Query } from '@/app/_ui/pager';
import { errorName, STATE_LOOKS } from '@/app/courses/[course]/classes/wording';
import type { Cell } from '@/lib/formats/write';

export type Table = [header: string[], ...rows: Cell[][]];

const COUNTED = ['confirmed', 'likely', 'possible', 'overcome'] as const;
const wordsOf = ({ state }: Standing) => STATE_LOOKS[state].words.toLowerCase();

export function diagnosesTable(errors: GroupError[], listed: (error: GroupError) => Standing[]): Table {
  return [
    ['error', 'student', 'class', 'status', 'picked', 'chances'],
    ...errors.flatMap((error) =>
      listed(error).map((standing) => {
        const { member, picked, chances } = standing;
        return [errorName(error.cluster), member.label, member.className, wordsOf(standing), picked, chances];
      }),
    ),
  ];
}

/** A class's downloads. Each holds what its page shows, with all of its rows. */
export const TABLES: Record<
  string,
  (view: CourseView, members: Member[], query: Query) => Table | Promise<Table>
> = {
  'errors.csv': async (view, members) => [
    ['error', 'showing', ...COUNTED, 'students'],
    ...(await errorsIn(view, members))
      .filter(({ standings }) => COUNTED.some((state) => countOf(standings, state) > 0))
      .map(({ cluster, showing, standings }) => [
        errorName(cluster),
        showing.length,
        ...COUNTED.map((state) => countOf(standings, state)),
        standings.length,
      ]),
  ],

  'groups.csv': async (view, members) =>
    diagnosesTable(await errorsIn(view, members), ({ showing }) => showing),

  async 'diagnoses.csv'(view, members, query) {
    const clusters = view.findings.clusters.filter(({ number }) => String(number) === query.error);
    const errors = await Promise.all(clusters.map((cluster) => errorIn(view, members, cluster)));
    return diagnosesTable(errors, ({ standings }) => standings.toSorted(byUrgency));
  },

  async 'heat-map.csv'(view, members, query) {
    const { errors, rows } = await heatMapOf(view, members, query);
    return [
      ['student', 'class', 'errors', ...errors.map(({ error }) => errorName(error.cluster))],
      ...rows.map(({ member, showing, cells }) => [
        member.label,
        member.className,
        showing,
        ...cells.map((cell) => cell && `${wordsOf(cell)} (${cell.picked} of ${cell.chances})`),
      ]),
    ];
  },

  async 'reteaching.csv'(view, members) {
    const table: Table = [
      [
        'error',
        'date',
        'students',
        'picked_before',
        'chances_before',
        'picked_after',
        'chances_after',
        'expected',
        'expected_low',
        'expected_high',
        'result',
      ],
    ];
    for (const lesson of lessonsIn(view, members)) {
      const { before, after, expected, verdict } = await effectOf(view, lesson);
      table.push([
        errorName(lesson.cluster),
        isoDay(lesson.time),
        lesson.members.length,
        ...[before, after].flatMap(({ picked, chances }) => [picked, chances]),
        ...[expected.picked, expected.low, expected.high].map(rounded),
        verdict,
      ]);
    }
    return table;
  },

  'quiz.csv': async (view, members, query) => [
    ['number', 'question', 'correct_option', 'text'],
    ...(await quizOf(view, members, query)).quiz.map(({ question }, i) => {
      const { id, options, key, text } = view.data.questions[question];
      return [i + 1, id, options[key].name, text];
    }),
  ],

  'roster.csv': (view, members) => [
    ['student', 'class', 'answers', 'share_correct', 'last_answer'],
    ...members.map((member) => {
      const { answers, shareCorrect, last } = activityOf(view.data, [member]);
      return [member.label, member.className, answers, rounded(shareCorrect), isoDay(last)];
    }),
  ],
};
