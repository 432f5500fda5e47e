import { notFound } from 'next/navigation';
import { download } from '@/app/_server/download';
import type { Params } from '@/app/_server/load';
import { loadStudent } from '@/app/_server/load-groups';
import {
  diagnosesTable,
  type CsvTable,
} from '@/app/courses/[course]/classes/[class]/downloads/[file]/tables';
import { rowsOf, timeOf } from '@/lib/data/dataset';
import { toCsv } from '@/lib/formats/writers/write';
import { isoDay, markOf } from '@/lib/views/answers';
import type { CourseView } from '@/lib/views/course-view';
import { diagnosesIn } from '@/lib/views/teaching/group-diagnosis';
import type { GroupMember } from '@/lib/views/teaching/groups';
import { subjectsMastered } from '@/lib/views/teaching/mastery';

const TABLES: Record<string, (view: CourseView, member: GroupMember) => CsvTable | Promise<CsvTable>> = {
  'errors.csv': async (view, member) =>
    diagnosesTable(view, [member], await diagnosesIn(view, [member], { picks: 1 }), ({ met }) => met),

  'subjects.csv': async (view, { label, student }) => [
    ['student', 'subject', 'level', 'correct', 'answered'],
    ...(await subjectsMastered(view, student)).map(({ subject, level, correct, answered }) => [
      label,
      subject,
      level.toLowerCase(),
      correct,
      answered,
    ]),
  ],

  'answers.csv': ({ data }, { label, student }) => [
    ['student', 'question', 'option', 'result', 'date'],
    ...rowsOf(data, student).map((row) => {
      const { id, options } = data.questions[data.question[row]];
      return [
        label,
        id,
        data.answer[row] < 0 ? '' : options[data.answer[row]].name,
        markOf(data, row),
        isoDay(timeOf(data, row)),
      ];
    }),
  ],
};

export async function GET(_: Request, { params }: { params: Params<'student' | 'file'> }) {
  const { file } = await params;
  const { view, member } = await loadStudent(params);
  if (!Object.hasOwn(TABLES, file)) notFound();
  const [header, ...rows] = await TABLES[file](view, member);
  return download(view.course, file, toCsv(header, rows));
}
