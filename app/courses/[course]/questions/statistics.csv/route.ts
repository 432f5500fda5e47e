import { download, rounded } from '@/app/_server/download';
import { loadQuestionReports, loadView, type Params } from '@/app/_server/load';
import { shownRunStamp } from '@/app/_server/run-stamp';
import { questionsOf } from '@/lib/data/dataset';
import { toCsv } from '@/lib/formats/writers/write';

const HEADER = [
  'question',
  'students',
  'difficulty',
  'discrimination',
  'flags',
  'option',
  'is_key',
  'picked',
  'share',
];

/** A row per option. */
export async function GET(_: Request, { params }: { params: Params }) {
  const view = await loadView((await params).course);
  const reports = await loadQuestionReports(view);
  const rows = questionsOf(view.data).flatMap((question) => {
    const { id, options: names, key } = view.data.questions[question];
    const { answers, difficulty, discrimination, flags, options } = reports[question];
    const cells = [
      id,
      answers,
      rounded(difficulty),
      rounded(discrimination),
      flags.map(({ text }) => text).join('|'),
    ];
    if (options.length === 0) return [[...cells, '', '', '', '']];
    return options.map(({ picked, share }, at) => [
      ...cells,
      names[at].name,
      Number(at === key),
      picked,
      rounded(share),
    ]);
  });
  return download(view.course, 'statistics.csv', toCsv(HEADER, rows), await shownRunStamp(view.course.id));
}
