import { notFound } from 'next/navigation';
import { isoDay, markOf } from '@/app/_server/answers';
import { download } from '@/app/_server/download';
import { loadStudent, type Member } from '@/app/_server/groups';
import type { CourseView, Params } from '@/app/_server/load';
import { subjectsMastered } from '@/app/_server/mastery';
import { errorsIn } from '@/app/_server/group-errors';
import { diagnosesTable, type Table } from '@/app/courses/[course]/classes/[class]/downloads/[file]/tables';
import { rowsOf, timeOf } from '@/lib/data/dataset';
import { toCsv } from '@/lib/formats/write';

const TABLES: Record<string, (view: CourseView, member: Member) => Table | Promise<Table>> = {
  'errors.csv': async (view, member) =>
    diagnosesTable(view, [member], await errorsIn(view, [member], { picks: 1 }), ({ met }) => met),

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
