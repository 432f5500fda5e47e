import { notFound } from 'next/navigation';
import { rounded } from '@/app/_server/download';
import { errorName, STATE_LOOKS } from '@/app/courses/[course]/classes/wording';
import type { Cell } from '@/lib/formats/writers/write';
import type { ShownCluster } from '@/lib/store/labelling/overlay';
import { activityOf, isoDay, shareCorrect } from '@/lib/views/answers';
import type { CourseView } from '@/lib/views/course-view';
import type { Query } from '@/lib/views/search';
import { diagnoseGroup, diagnosesIn, type GroupDiagnosis } from '@/lib/views/teaching/group-diagnosis';
import type { GroupMember } from '@/lib/views/teaching/groups';
import { heatMapOf, isTooLargeForDates } from '@/lib/views/teaching/heat-map';
import { effectOf, lessonsIn } from '@/lib/views/teaching/lessons';
import { quizOf } from '@/lib/views/teaching/quiz';
import { byUrgency, statusOf, type StudentStatus } from '@/lib/views/teaching/student-status';

export type CsvTable = [header: string[], ...rows: Cell[][]];

/** The size limit of a heat map's file. Past it, the least widespread errors are left out. */
const MOST_CELLS = 5_000_000;
const COUNTED = ['confirmed', 'likely', 'possible', 'overcome'] as const;
const wordsOf = ({ state }: StudentStatus) => STATE_LOOKS[state].words.toLowerCase();

/** One error at a time, since all of them in detail would not fit in memory for a large group. */
export async function diagnosesTable(
  view: CourseView,
  members: GroupMember[],
  errors: { cluster: ShownCluster }[],
  listed: (error: GroupDiagnosis) => StudentStatus[],
): Promise<CsvTable> {
  const table: CsvTable = [['error', 'student', 'class', 'status', 'picked', 'chances']];
  for (const { cluster } of errors) {
    for (const status of listed(await diagnoseGroup(view, members, cluster))) {
      const { member, picked, chances } = status;
      table.push([errorName(cluster), member.label, member.className, wordsOf(status), picked, chances]);
    }
  }
  return table;
}

/** A class's downloads. Each holds what its page shows, with all of its rows. */
export const TABLES: Record<
  string,
  (view: CourseView, members: GroupMember[], query: Query) => CsvTable | Promise<CsvTable>
> = {
  'errors.csv': async (view, members) => [
    ['error', 'showing', ...COUNTED, 'students'],
    ...(await diagnosesIn(view, members))
      .filter(({ states }) => COUNTED.some((state) => states[state] > 0))
      .map(({ cluster, showing, states }) => [
        errorName(cluster),
        showing.length,
        ...COUNTED.map((state) => states[state]),
        members.length,
      ]),
  ],

  'groups.csv': async (view, members) =>
    diagnosesTable(view, members, await diagnosesIn(view, members), ({ showing }) => showing),

  'diagnoses.csv'(view, members, query) {
    const requested = view.findings.clusters.filter(({ number }) => String(number) === query.error);
    return diagnosesTable(
      view,
      members,
      requested.map((cluster) => ({ cluster })),
      (error) => members.map((member) => statusOf(error, member)).sort(byUrgency),
    );
  },

  async 'heat-map.csv'(view, members, query) {
    if (isTooLargeForDates(members, query)) notFound();
    const heatMap = await heatMapOf(view, members, query);
    const errors = heatMap.errors.slice(0, Math.ceil(MOST_CELLS / members.length));
    return [
      ['student', 'class', 'errors', ...errors.map(({ cluster }) => errorName(cluster))],
      ...(await heatMap.fill(heatMap.rows, errors.length)).map(({ member, showing, cells }) => [
        member.label,
        member.className,
        showing,
        ...cells.map((cell) => cell && `${wordsOf(cell)} (${cell.picked} of ${cell.chances})`),
      ]),
    ];
  },

  async 'reteaching.csv'(view, members) {
    const table: CsvTable = [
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
    ['student', 'class', 'answers', 'share_correct', 'last_answer', 'blanks'],
    ...members.map((member) => {
      const { answers, blanks, last } = activityOf(view.data, [member]);
      return [
        member.label,
        member.className,
        answers,
        rounded(shareCorrect(view.data, member.student)),
        isoDay(last),
        blanks,
      ];
    }),
  ],
};
