import { loadGroup } from '@/app/_server/load-groups';
import { Empty } from '@/app/_ui/empty';
import { Link } from '@/app/_ui/link';
import { readQuery, withQuery, type PageProps } from '@/app/_ui/pager';
import { RichText } from '@/app/_ui/rich-text/rich-text';
import { ErrorName } from '@/app/courses/[course]/classes/error-parts';
import { PrintButton } from '@/app/courses/[course]/classes/print-button';
import { QueryField, QueryForm } from '@/app/courses/[course]/classes/query-form';
import { CsvLink, Heading } from '@/app/courses/[course]/classes/table-parts';
import { errorName } from '@/app/courses/[course]/classes/wording';
import { QuestionWording } from '@/app/courses/[course]/questions/question-wording';
import { locate, optionsOf } from '@/lib/data/dataset';
import { questionAddress } from '@/lib/views/addresses';
import { percent } from '@/lib/views/format';
import { errorsOfOption } from '@/lib/views/teaching/group-diagnosis';
import { QUIZ_SIZES, quizOf } from '@/lib/views/teaching/quiz';

export default async function QuizPage(props: PageProps<'class'>) {
  const { view, group, base } = await loadGroup(props.params);
  const { data } = view;
  const query = await readQuery(props.searchParams);
  const { errors, only, size, quiz, undated } = await quizOf(view, group.members, query);
  const seen = new Set(errors.map(({ cluster }) => cluster));
  const shownBy = (question: number) =>
    optionsOf(data, question)
      .flatMap((option) => errorsOfOption(view.findings).get(option) ?? [])
      .filter(({ cluster }) => seen.has(cluster));

  return (
    <>
      <div className="flex flex-col gap-3 print:hidden">
        <Heading
          title="Follow-up quiz"
          text="The questions of the bank that would best settle who has which error. Upload the answers under the questions’ own names, which are printed beside them."
        >
          {quiz.length > 0 && (
            <>
              <CsvLink href={`${base}/downloads/quiz.csv${withQuery(query, {})}`} />
              <PrintButton />
            </>
          )}
        </Heading>
        {errors.length > 0 && (
          <QueryForm query={query} submit="Choose questions">
            <QueryField label="About">
              <select name="error" defaultValue={only?.cluster.number} className="field w-80 max-w-full">
                <option value="">All errors seen here</option>
                {errors.map(({ cluster }) => (
                  <option key={cluster.number} value={cluster.number}>
                    {errorName(cluster)}
                  </option>
                ))}
              </select>
            </QueryField>
            <QueryField label="At most">
              <select name="size" defaultValue={size} className="field">
                {QUIZ_SIZES.map((each) => (
                  <option key={each} value={each}>
                    {each} questions
                  </option>
                ))}
              </select>
            </QueryField>
          </QueryForm>
        )}
        {undated && quiz.some(({ seenShare }) => seenShare > 0) && (
          <p className="max-w-3xl text-xs text-soft">
            Earlier answers here have no dates. If a student gives the same answer to a question that they
            have met before, an upload takes it for a copy and leaves it out.
          </p>
        )}
      </div>
      {quiz.length === 0 ? (
        <Empty
          title="No question of the bank would tell more"
          text="Either nobody here has chosen a known error, or the questions that offer one have little left to settle."
        >
          <Link href={base} className="button">
            Back to the overview
          </Link>
        </Empty>
      ) : (
        <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[3fr_2fr] print:block">
          <section aria-label="Students’ sheet" className="handout card p-5 print:border-0 print:p-0">
            <p aria-hidden className="mb-5 flex items-end gap-2 text-soft">
              Name <span className="grow-3 border-b border-edge" /> Date{' '}
              <span className="grow border-b border-edge" />
            </p>
            <ol aria-label="Quiz" className="flex flex-col gap-6">
              {quiz.map(({ question }, i) => (
                <li key={question} className="flex break-inside-avoid gap-3">
                  <span className="pt-1 font-semibold">{i + 1}.</span>
                  <div className="flex min-w-0 flex-1 flex-col gap-1.5">
                    <QuestionWording view={view} question={question} />
                    <ul className="grid grid-cols-1 gap-x-4 gap-y-1 sm:grid-cols-2">
                      {data.questions[question].options.map(({ name, text }) => (
                        <li key={name} className="flex items-center gap-2">
                          <span className="min-w-6 shrink-0 rounded-full border border-edge px-1 text-center text-xs/5.5">
                            {name}
                          </span>
                          {text && (
                            <span className="maths min-w-0">
                              <RichText text={text} />
                            </span>
                          )}
                        </li>
                      ))}
                    </ul>
                  </div>
                  <span className="max-w-20 pt-1 text-xs text-soft">{data.questions[question].id}</span>
                </li>
              ))}
            </ol>
          </section>
          <section className="card break-before-page p-5 print:border-0 print:p-0">
            <h2>Teacher’s key</h2>
            <ol aria-label="Key" className="divide-y">
              {quiz.map(({ question, seenShare }, i) => {
                const { id, options, key } = data.questions[question];
                return (
                  <li key={question} className="flex break-inside-avoid flex-col gap-1 py-2.5">
                    <p>
                      <span className="font-semibold">
                        {i + 1}. {options[key].name} is correct.
                      </span>{' '}
                      <Link href={questionAddress(view, question)} className="link text-xs">
                        Question {id}
                      </Link>{' '}
                      <span className="text-xs text-soft">
                        {seenShare > 0 ? `${percent(seenShare)} have met it before` : 'new to them'}
                      </span>
                    </p>
                    {shownBy(question).map(({ cluster, option }) => (
                      <p key={`${option} ${cluster.number}`} className="flex items-baseline gap-2">
                        <span className="shrink-0 text-soft">
                          {locate(data, option).option.name} suggests
                        </span>
                        <ErrorName cluster={cluster} base={base} />
                      </p>
                    ))}
                  </li>
                );
              })}
            </ol>
          </section>
        </div>
      )}
    </>
  );
}
