import Form from 'next/form';
import { loadView } from '@/app/_server/load';
import { Empty } from '@/app/_ui/empty';
import { Link } from '@/app/_ui/link';
import { readQuery, type PageProps } from '@/app/_ui/pager';
import { Workbench } from '@/app/courses/[course]/_workbench/workbench';
import { NoData } from '@/app/courses/[course]/no-data';
import { SubjectSelect } from '@/app/courses/[course]/subject-select';
import { questionsBySubject } from '@/lib/data/subjects';
import { OptionMap } from './option-map';
import { pointsOf } from './points';

export const metadata = { title: 'Map' };

export default async function MapPage({ params, searchParams }: PageProps) {
  const view = await loadView((await params).course);
  const { course, data } = view;
  if (course.questions === 0) return <NoData courseId={course.id} />;
  const query = await readQuery(searchParams);
  const points = pointsOf(view, query);
  if (points.x.length === 0) {
    return (
      <Empty title="There is no map yet" text="Each run draws one of the course’s wrong options.">
        <Link href={`/courses/${course.id}/runs`} className="button">
          See the runs
        </Link>
      </Empty>
    );
  }
  const subjects = [...questionsBySubject(data).keys()].filter(Boolean).sort((a, b) => a.localeCompare(b));

  return (
    <Workbench view={view}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <h1>Map</h1>
        <Form
          key={JSON.stringify(query)}
          action=""
          prefetch={false}
          role="search"
          className="flex max-w-full flex-wrap gap-2 print:hidden"
        >
          <select name="colour" aria-label="Colour" defaultValue={query.colour} className="field">
            <option value="">Colour by cluster</option>
            <option value="label">Colour by label</option>
          </select>
          <SubjectSelect
            subjects={subjects}
            aria-label="Subject"
            defaultValue={query.subject}
            className="field w-48"
          />
          <input
            type="search"
            name="q"
            defaultValue={query.q}
            aria-label="Wording or name"
            placeholder="Wording or name"
            className="field"
          />
          <button className="button">Show</button>
        </Form>
      </div>
      <OptionMap
        key={`${query.q ?? ''} ${query.subject ?? ''}`}
        points={points}
        mayLabel={course.may.label}
      />
    </Workbench>
  );
}
