import { loadView } from '@/app/_server/load';
import { ClusterLink } from '@/app/_ui/cluster-link';
import { Empty } from '@/app/_ui/empty';
import { Filters } from '@/app/_ui/forms/filters';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { RichText } from '@/app/_ui/rich-text/rich-text';
import { DecisionButton, PickerButton } from '@/app/courses/[course]/_workbench/buttons';
import { Workbench } from '@/app/courses/[course]/_workbench/workbench';
import { DownloadLinks } from '@/app/courses/[course]/download-links';
import { isLabelled } from '@/lib/data/guidance';
import { libraryOf, type Entry } from '@/lib/store/labelling/decisions';
import type { CourseView } from '@/lib/views/course-view';
import { count } from '@/lib/views/format';
import { hasEveryWord } from '@/lib/views/search';
import { EntryForm } from './entry-form';

export const metadata = { title: 'Library' };

export default async function LibraryPage({ params, searchParams }: PageProps) {
  const view = await loadView((await params).course);
  const { course, findings } = view;
  const query = await readQuery(searchParams);
  const matches = hasEveryWord(query.q ?? '');
  const found = libraryOf(findings.decisions)
    .filter(
      ({ number, name, description, subjects }) =>
        String(number) === query.q || matches([name, description, ...subjects].join(' ').toLowerCase()),
    )
    .sort((a, b) => a.name.localeCompare(b.name));
  const [live, archived] = [false, true].map((wanted) => found.filter((entry) => entry.archived === wanted));
  const page = paginate(query.show === 'archived' ? archived : live, query, 25);

  return (
    <Workbench view={view}>
      <div className="flex flex-wrap items-start gap-2">
        <div className="min-w-0 flex-1 basis-96">
          <h1>Misconceptions</h1>
          <p className="mt-1 text-soft">
            The course’s named errors. To change many at once, edit the downloaded file and{' '}
            <Link href={`/courses/${course.id}/data`} className="link">
              upload it
            </Link>
            .
          </p>
        </div>
        <DownloadLinks
          courseId={course.id}
          files={['misconceptions.csv', 'labels.csv', ...(course.may.run ? ['label-sources.csv'] : [])]}
        />
      </div>
      <Filters
        query={query}
        search="Name, description or subject"
        choices={[
          { label: 'In use', size: live.length },
          { show: 'archived', label: 'Archived', size: archived.length },
        ]}
      />
      {course.may.label && (
        <div className="flex flex-wrap">
          <EntryForm />
        </div>
      )}
      {page.total === 0 && (
        <Empty
          title="No misconception here"
          text="Name a cluster, label an option in the review queue, or add one above."
        />
      )}
      <ul aria-label="Misconceptions" className="card divide-y empty:hidden">
        {page.items.map((entry) => (
          <Row key={entry.number} view={view} entry={entry} />
        ))}
      </ul>
      <Pager page={page} />
    </Workbench>
  );
}

function Row({ view: { course, findings }, entry }: { view: CourseView; entry: Entry & { name: string } }) {
  const { number, name, description, teachingNote, subjects, archived } = entry;
  const cluster = findings.clusters.find((each) => each.number === number);
  const about = [
    cluster
      ? count(cluster.members.filter(isLabelled).length, 'label')
      : 'Its labels are kept, and have no effect',
    ...subjects,
  ];
  return (
    <li className="flex flex-wrap items-start gap-1.5 px-4 py-2.5">
      <div className="flex min-w-0 flex-1 basis-96 flex-col gap-1 whitespace-pre-line">
        <p className="pt-1">
          <span className="mr-2 font-medium">
            {cluster ? <ClusterLink courseId={course.id} cluster={cluster} /> : <RichText text={name} />}
          </span>
          <span className="text-xs text-soft">{about.join(' · ')}</span>
        </p>
        {description && <RichText text={description} />}
        {teachingNote && (
          <p className="text-soft">
            Teaching note: <RichText text={teachingNote} />
          </p>
        )}
      </div>
      {course.may.label && !archived && (
        <>
          <EntryForm entry={entry} />
          <PickerButton named label="Merge into" decision={{ kind: 'merge', from: number, options: [] }} />
        </>
      )}
      {course.may.label && (
        <DecisionButton decision={{ kind: 'archive', cluster: number, archived: !archived }}>
          {archived ? 'Restore' : 'Archive'}
        </DecisionButton>
      )}
    </li>
  );
}
