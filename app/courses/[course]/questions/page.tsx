import { loadQuestionReports, loadView } from '@/app/_server/load';
import { Badge } from '@/app/_ui/badge';
import { Empty } from '@/app/_ui/empty';
import { Filters } from '@/app/_ui/forms/filters';
import { Link } from '@/app/_ui/link';
import { PageTitle } from '@/app/_ui/page-title';
import { Pager, paginate, readQuery, withQuery, type PageProps } from '@/app/_ui/pager';
import { RichText } from '@/app/_ui/rich-text/rich-text';
import { CsvLink, Scrolling } from '@/app/courses/[course]/classes/table-parts';
import { NoData } from '@/app/courses/[course]/no-data';
import { questionAddress } from '@/lib/views/addresses';
import { percent, whole } from '@/lib/views/format';
import { discriminationInWords, searchQuestions, type QuestionReport } from '@/lib/views/question-reports';

export const metadata = { title: 'Questions' };

/** Each sorts lowest first; a question without the figure comes last. */
const COLUMNS: { sort: string; label: string; value: (report: QuestionReport) => number | undefined }[] = [
  { sort: 'answers', label: 'Students', value: ({ answers }) => -answers },
  {
    sort: 'correct',
    label: 'Correct',
    value: ({ difficulty }) => (difficulty === undefined ? undefined : -difficulty),
  },
  { sort: 'separates', label: 'Tells strong from weak', value: ({ discrimination }) => discrimination },
];

export default async function QuestionsPage(props: PageProps) {
  const view = await loadView((await props.params).course);
  const { course, data } = view;
  if (data.questions.length === 0) return <NoData courseId={course.id} />;
  const query = await readQuery(props.searchParams);
  const all = await loadQuestionReports(view);
  const found = searchQuestions(data, query.q).map((question) => all[question]);
  const choices = [
    { show: undefined, label: 'All', reports: found },
    {
      show: 'key',
      label: 'Check the key',
      reports: found.filter(({ flags }) => flags.some(({ tone }) => tone !== 'plain')),
    },
    { show: 'unused', label: 'Unused option', reports: found.filter(({ unused }) => unused.length > 0) },
  ];
  const { reports } = choices.find(({ show }) => show === query.show) ?? choices[0];
  const value = COLUMNS.find(({ sort }) => sort === query.sort)?.value;
  if (value) reports.sort((a, b) => (value(a) ?? Number.MAX_VALUE) - (value(b) ?? Number.MAX_VALUE));
  const page = paginate(reports, query, 30);

  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-3">
        <PageTitle title="Questions">
          How each question works, from every student’s first answer to it.
        </PageTitle>
        <CsvLink href={`/courses/${course.id}/questions/statistics.csv`} />
      </div>
      <Filters
        query={query}
        search="Question, subject or wording"
        choices={choices.map(({ reports, ...choice }) => ({ ...choice, size: reports.length }))}
      />
      {page.total === 0 ? (
        <Empty title="No question matches" text="Try other words, or another list.">
          <Link href="?" className="button">
            Show all
          </Link>
        </Empty>
      ) : (
        <Scrolling label="Questions" className="card">
          <table className="figures">
            <thead>
              <tr>
                <th>Question</th>
                {COLUMNS.map(({ sort, label }) => (
                  <th
                    key={sort}
                    aria-sort={sort === query.sort ? 'other' : undefined}
                    className="text-right max-sm:even:hidden"
                  >
                    <Link
                      href={withQuery(query, {
                        sort: sort === query.sort ? undefined : sort,
                        page: undefined,
                      })}
                      className="whitespace-nowrap hover:text-accent"
                    >
                      {label} <span aria-hidden>{sort === query.sort ? '▼' : '▿'}</span>
                    </Link>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {page.items.map(({ question, answers, difficulty, discrimination, flags }) => {
                const { id, text, subjects } = data.questions[question];
                return (
                  <tr key={question}>
                    <th scope="row" className="w-full max-w-0">
                      <p className="flex flex-wrap items-baseline gap-x-2">
                        <Link href={questionAddress(view, question)} className="link min-w-0 font-medium">
                          Question {id}
                        </Link>
                        <span className="min-w-0 text-xs text-soft">{subjects.join(', ')}</span>
                        {flags.map(({ text, tone }) => (
                          <Badge key={text} tone={tone}>
                            {text}
                          </Badge>
                        ))}
                      </p>
                      {text && (
                        <p className="relative truncate py-0.5">
                          <RichText text={text} oneLine />
                        </p>
                      )}
                    </th>
                    <td className="text-right max-sm:hidden">{whole(answers)}</td>
                    <td className="text-right">{difficulty === undefined ? '–' : percent(1 - difficulty)}</td>
                    <td className="text-right max-sm:hidden">
                      {discrimination === undefined ? '–' : discriminationInWords(discrimination)}
                    </td>
                  </tr>
                );
              })}
            </tbody>
          </table>
        </Scrolling>
      )}
      <Pager page={page} />
    </>
  );
}
