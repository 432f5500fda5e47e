import { notFound } from 'next/navigation';
import { OptionCurves } from '@/app/_charts/option-curves';
import { load, loadQuestionReports, loadView, type Params } from '@/app/_server/load';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { Link } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/notice';
import { readQuery, withQuery, type PageProps } from '@/app/_ui/pager';
import { undo } from '@/app/courses/[course]/_workbench/actions';
import { QueryField, QueryForm } from '@/app/courses/[course]/classes/query-form';
import { QuestionWording } from '@/app/courses/[course]/questions/question-wording';
import { isVacancy, NONE, VACANCY } from '@/lib/data/dataset';
import { lastKeyChange, mayChangeKey } from '@/lib/store/course/keys';
import { count, percent } from '@/lib/views/format';
import { byQuestion, itemsOf } from '@/lib/views/options';
import { difficultyInWords, discriminationInWords } from '@/lib/views/question-reports';
import { groupsOf } from '@/lib/views/teaching/groups';
import { flagKey, saveKey } from './actions';
import { OptionShares } from './option-shares';

const CARD = 'card flex break-inside-avoid flex-col gap-2 p-4';

async function loadQuestion(params: Params<'question'>) {
  const { course, question } = await params;
  const view = await loadView(course);
  const q = /^[1-9]\d*$/.test(question) ? Number(question) - 1 : notFound();
  if (isVacancy(view.data.questions.at(q) ?? VACANCY)) notFound();
  return { view, q };
}

export async function generateMetadata({ params }: { params: Params<'question'> }) {
  const { view, q } = await loadQuestion(params);
  return { title: `Question ${view.data.questions[q].id}` };
}

export default async function QuestionPage(props: PageProps<'question'>) {
  const { view, q } = await loadQuestion(props.params);
  const { course, data } = view;
  const question = data.questions[q];
  const { id, options, key, subjects } = question;
  const query = await readQuery(props.searchParams);
  const report = (await loadQuestionReports(view))[q];
  const { answers, difficulty, discrimination, probableKey, doubts } = report;
  const levels = (await itemsOf(data)).levelsOf(q);
  const answering = new Set(
    byQuestion(data)
      .studentsOf([q])
      .map((student) => view.identify(student)?.classId),
  );
  const groups = (course.may.teach ? groupsOf(view) : []).filter(
    ({ classId, key }) => classId === undefined || answering.has(classId) || key === query.class,
  );
  const group = groups.find((each) => each.key === query.class);
  const mayChange = await load(mayChangeKey, course.id, q);
  const correction = mayChange && (await load(lastKeyChange, course.id, q));

  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="min-w-0">
          <h1>Question {id}</h1>
          <p className="mt-1 text-soft">
            {[...subjects, `answered by ${count(answers, 'student')}`].join(' · ')}
          </p>
        </div>
        {groups.length > 0 && answers > 0 && options.length > 0 && (
          <QueryForm query={query} submit="Show">
            <QueryField label="Who chose what in">
              <select name="class" defaultValue={group?.key} className="field max-w-56">
                {groups.map(({ key, name }) => (
                  <option key={key} value={key}>
                    {name}
                  </option>
                ))}
              </select>
            </QueryField>
          </QueryForm>
        )}
      </div>
      {key === NONE && options.length > 0 && (
        <Notice tone="warn">
          <p>
            <strong>This question has no key.</strong> Its answers count as neither right nor wrong until it
            has one.
          </p>
        </Notice>
      )}
      {probableKey !== undefined && (
        <Notice tone="warn">
          <p>
            <strong>The key may be wrong.</strong> Students who do well on other questions choose{' '}
            {options[probableKey].name} more than the rest do. That is not so for {options[key].name}, the
            key.
          </p>
        </Notice>
      )}
      {doubts.map(({ className, position }) => (
        <Notice key={className} tone="warn">
          <p>
            A teacher of {className} thinks that the key should be {options[position].name}.
          </p>
        </Notice>
      ))}
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_26rem]">
        <section aria-label="The question" className={CARD}>
          <QuestionWording view={view} question={q} />
          <OptionShares view={view} report={report} group={group} />
          {course.may.label && (
            <Link
              href={`/courses/${course.id}/library/questions${withQuery({}, { q: id })}`}
              className="link mt-1 self-start text-xs print:hidden"
            >
              Edit its wording or image
            </Link>
          )}
        </section>
        <aside className="flex flex-col gap-3">
          {difficulty !== undefined && (
            <dl className="card grid grid-cols-2 gap-4 p-4">
              <Figure
                term="Difficulty"
                words={difficultyInWords(difficulty)}
                text={`${percent(1 - difficulty)} got it right.`}
              />
              <Figure
                term="Tells strong from weak"
                words={discrimination === undefined ? 'Not known' : discriminationInWords(discrimination)}
                text={
                  discrimination === undefined
                    ? 'Too few students chose an option.'
                    : `Discrimination ${discrimination.toFixed(2).replace('-', '−')}; 0.30 is good.`
                }
              />
            </dl>
          )}
          {levels.length > 1 && (
            <section className={CARD}>
              <h2>Who chooses which option</h2>
              <OptionCurves question={question} levels={levels} />
              <p className="text-xs text-soft">
                Students are ranked by their other answers. The key’s line should rise.
              </p>
            </section>
          )}
          {options.length > 0 && (mayChange || course.may.teach) && (
            <section className={`${CARD} print:hidden`}>
              <h2>Is the key wrong?</h2>
              <p className="text-soft">
                {mayChange
                  ? 'Every class’s answers are marked again at once. You can undo it.'
                  : 'Other classes share this question, so an expert decides. Tell them which option is correct.'}
              </p>
              <ActionForm
                action={(mayChange ? saveKey : flagKey).bind(null, course.id, q)}
                submit={mayChange ? 'Save key' : 'Flag it'}
                className="flex flex-wrap items-center gap-2"
              >
                <label className="flex min-w-0 items-center gap-2">
                  Correct option
                  <select
                    key={key}
                    name="key"
                    required
                    defaultValue={key === NONE ? '' : key}
                    className="field max-w-32"
                  >
                    {key === NONE && <option value="">Choose…</option>}
                    {options.map(({ name }, position) => (
                      <option key={position} value={position}>
                        {name}
                      </option>
                    ))}
                  </select>
                </label>
                <input type="hidden" name="seen" value={view.findings.version} />
              </ActionForm>
              {correction && (
                <div className="flex flex-wrap items-center gap-2 border-t pt-2">
                  <p className="min-w-0 flex-1 text-soft">{correction.summary}.</p>
                  <ActionButton action={undo.bind(null, course.id, correction.version)}>Undo</ActionButton>
                </div>
              )}
            </section>
          )}
        </aside>
      </div>
    </>
  );
}

function Figure({ term, words, text }: { term: string; words: string; text: string }) {
  return (
    <div>
      <dt className="text-xs text-soft">{term}</dt>
      <dd className="text-lg font-semibold">{words}</dd>
      <dd className="text-xs text-soft">{text}</dd>
    </div>
  );
}
