import { loadStudent } from '@/app/_server/load-groups';
import { Filters } from '@/app/_ui/forms/filters';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { AnswerList } from '@/app/courses/[course]/classes/answer-list';
import { ErrorName } from '@/app/courses/[course]/classes/error-parts';
import { CsvLink } from '@/app/courses/[course]/classes/table-parts';
import { rowsOf } from '@/lib/data/dataset';
import { groupAddress } from '@/lib/views/addresses';
import { markOf } from '@/lib/views/answers';
import { searchQuestions } from '@/lib/views/question-reports';
import { errorsOfOption } from '@/lib/views/teaching/group-diagnosis';

export default async function AnswersPage(props: PageProps<'student'>) {
  const { view, member, base } = await loadStudent(props.params);
  const { data } = view;
  const query = await readQuery(props.searchParams);
  const found = new Set(searchQuestions(data, query.q));
  const rows = rowsOf(data, member.student)
    .filter((row) => found.has(data.question[row]))
    .reverse();
  const wrong = rows.filter((row) => markOf(data, row) === 'wrong');
  const page = paginate(query.show === 'wrong' ? wrong : rows, query, 30);
  const remark = (option: number) => {
    const cluster = errorsOfOption(view.findings)
      .get(option)
      ?.find(({ tentative }) => !tentative)?.cluster;
    return (
      cluster && (
        <span className="block text-left">
          <span className="block text-right text-soft">✗ Wrong, and fits</span>
          <ErrorName cluster={cluster} base={groupAddress(view, member.classId)} />
        </span>
      )
    );
  };

  return (
    <div className="flex max-w-5xl flex-col gap-3">
      <Filters
        query={query}
        search="Question, subject or wording"
        choices={[
          { label: 'All', size: rows.length },
          { show: 'wrong', label: 'Wrong', size: wrong.length },
        ]}
      />
      <div className="card">
        {page.total === 0 ? (
          <p className="px-4 py-6 text-center text-soft">No answer matches.</p>
        ) : (
          <AnswerList view={view} rows={page.items} remark={remark} />
        )}
      </div>
      <Pager page={page} />
      <p className="flex items-center justify-between gap-2 text-xs text-soft">
        Newest first. <CsvLink href={`${base}/downloads/answers.csv`} />
      </p>
    </div>
  );
}
