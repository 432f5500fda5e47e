import { namesHidden } from '@/app/_server/hidden-names';
import { load, loadCourse } from '@/app/_server/load';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { Panel, STACKED, TextField } from '@/app/_ui/forms/fields';
import { Filters } from '@/app/_ui/forms/filters';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { StillHeld } from '@/app/admin/backup-list';
import { readMembers } from '@/lib/store/accounts/roles';
import { listUsers } from '@/lib/store/accounts/users';
import { backupsHolding } from '@/lib/store/privacy/erasure';
import { removeCourse, saveCourseName } from './actions';
import { MemberRow } from './member-row';

export const metadata = { title: 'Settings' };

const PAGE_SIZE = 20;

export default async function SettingsPage(props: PageProps) {
  const course = await loadCourse((await props.params).course);
  const [membership, query] = [await load(readMembers, course.id), await readQuery(props.searchParams)];
  const people = (await load(listUsers)).filter(({ administrator }) => !administrator);
  const sought = query.q?.toLowerCase() ?? '';
  const page = paginate(
    people.filter(({ name, email }) => `${name} ${email}`.toLowerCase().includes(sought)),
    query,
    PAGE_SIZE,
  );

  return (
    <>
      <h1>Settings</h1>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="flex flex-col gap-3">
          {people.length > PAGE_SIZE && <Filters query={query} search="A name or an address" />}
          <section aria-label="People" className="card">
            <div className="px-4 py-3">
              <h2>People</h2>
              <p className="mt-1 text-soft">
                Administrators hold every role. Anyone else sees this course only once they have one.{' '}
                <Link href="/admin/accounts" className="link">
                  Invite someone
                </Link>
              </p>
            </div>
            {page.items.map(({ id, name }) => (
              <MemberRow key={id} title={name} courseId={course.id} userId={id} {...membership} />
            ))}
          </section>
          <Pager page={page} />
        </div>
        <div className="flex flex-col gap-4">
          <Panel title="Name">
            <ActionForm
              action={saveCourseName.bind(null, course.id)}
              submit="Rename"
              className="flex flex-wrap gap-2"
            >
              <input
                name="name"
                aria-label="Course name"
                required
                defaultValue={course.name}
                className="field flex-1"
              />
            </ActionForm>
          </Panel>
          <Panel
            title="Export"
            text="Its responses, questions, images, labels, results and teachers’ notes, with the students’ real names. Imported into an empty course, it comes back whole."
          >
            {(await namesHidden()) ? (
              <p>Turn off “Hide names” to download it.</p>
            ) : (
              <a href={`/courses/${course.id}/settings/course.zip`} download className="button self-start">
                Download the whole course
              </a>
            )}
          </Panel>
          <Panel
            title="Erase"
            text="Removes all of that, and any upload that is waiting. Only a backup that holds the course can bring it back."
          >
            <StillHeld backups={await load(backupsHolding, course.id)} what="this course" />
            <ActionForm
              action={removeCourse.bind(null, course.id)}
              submit="Erase this course"
              className={`${STACKED} [&>button]:border-bad [&>button]:bg-bad`}
            >
              <TextField label="Type the course’s name to confirm" name="name" autoComplete="off" />
            </ActionForm>
          </Panel>
        </div>
      </div>
    </>
  );
}
