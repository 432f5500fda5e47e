import { loadView } from '@/app/_server/load';
import { Empty } from '@/app/_ui/empty';
import { Filters } from '@/app/_ui/forms/filters';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { QuestionCard } from '@/app/_ui/question-card';
import { Workbench } from '@/app/courses/[course]/_workbench/workbench';
import { DownloadLinks } from '@/app/courses/[course]/download-links';
import { NoData } from '@/app/courses/[course]/no-data';
import { CardRow } from '@/app/courses/[course]/option-card';
import { questionsOf } from '@/lib/data/dataset';
import { shownQuestion } from '@/lib/views/questions';
import { searchOptions } from '@/lib/views/search';
import { ImageUpload } from './image-upload';
import { QuestionControls } from './question-controls';

export const metadata = { title: 'Wording and images' };

export default async function WordingPage({ params, searchParams }: PageProps) {
  const view = await loadView((await params).course);
  const { course, data, findings } = view;
  if (course.questions === 0) return <NoData courseId={course.id} />;
  const query = await readQuery(searchParams);
  const found = query.q
    ? [
        ...new Set(
          searchOptions(data, [...data.questionOf.keys()], query.q).map((option) => data.questionOf[option]),
        ),
      ]
    : questionsOf(data);
  const kinds = [
    { label: 'All', questions: found },
    { show: 'pictured', label: 'With an image', questions: found.filter((q) => findings.pictures.has(q)) },
    {
      show: 'bare',
      label: 'No text or image',
      questions: found.filter((q) => !findings.pictures.has(q) && !data.questions[q].text),
    },
  ];
  const page = paginate((kinds.find(({ show }) => show === query.show) ?? kinds[0]).questions, query, 20);

  return (
    <Workbench view={view}>
      <div className="flex flex-wrap items-start gap-2">
        <div className="min-w-0 flex-1 basis-96">
          <h1>Wording and images</h1>
          <p className="mt-1 text-soft">
            To change many questions at once, edit the downloaded file and{' '}
            <Link href={`/courses/${course.id}/data`} className="link">
              upload it
            </Link>
            . Name each image after its question, as in {data.questions[0].id}.png, or in the file’s{' '}
            <code>image</code> column.
          </p>
        </div>
        <DownloadLinks courseId={course.id} files={['questions.csv']} />
        {course.may.label && <ImageUpload label="Upload images" />}
      </div>
      <Filters
        query={query}
        search="Question, subject or wording"
        choices={kinds.map(({ questions, ...kind }) => ({ ...kind, size: questions.length }))}
      />
      {page.total === 0 && (
        <Empty title="No question matches" text="Try a question’s id, a subject, or a word of its text." />
      )}
      <div className="grid grid-cols-1 items-start gap-3 lg:grid-cols-2">
        {page.items.map((index) => (
          <QuestionCard key={index} {...shownQuestion(view, index)}>
            {course.may.label && (
              <CardRow>
                <QuestionControls
                  index={index}
                  question={data.questions[index]}
                  pictured={findings.pictures.has(index)}
                />
              </CardRow>
            )}
          </QuestionCard>
        ))}
      </div>
      <Pager page={page} />
    </Workbench>
  );
}
