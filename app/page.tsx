import { listCourses } from '@/lib/store/course/courses';
import { count } from '@/lib/views/format';
import { currentActor } from './_server/actor';
import { SimulatedBadge } from './_ui/badge';
import { Empty } from './_ui/empty';
import { ActionButton } from './_ui/forms/action-button';
import { Link } from './_ui/link';
import { Pager, paginate, readQuery, type SearchParams } from './_ui/pager';
import { Shell } from './_ui/shell';
import { openDemo } from './actions';
import { CourseForm } from './course-form';

export default async function CoursesPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await currentActor();
  const courses = await listCourses(actor);
  const page = paginate(courses, await readQuery(searchParams), 20);
  return (
    <Shell>
      <div className="mx-auto flex max-w-3xl flex-col gap-5 pt-4">
        <div>
          <div className="flex items-center justify-between gap-4">
            <h1>Courses</h1>
            {actor.administrator && (
              <Link href="/admin/accounts" className="button">
                Administration
              </Link>
            )}
          </div>
          <p className="mt-1 text-soft">
            Misstep reads which wrong option each student chose, finds the errors that recur across questions,
            and shows who makes which.
          </p>
        </div>
        {courses.length > 0 && (
          <ul className="card divide-y overflow-hidden">
            {page.items.map((course) => (
              <li key={course.id}>
                <Link
                  href={`/courses/${course.id}`}
                  className="block px-4 py-3 -outline-offset-2 hover:bg-wash"
                >
                  <span className="mr-2 font-medium">{course.name}</span>
                  {course.simulated && <SimulatedBadge />}
                  <span className="block text-soft">
                    {course.questions === 0
                      ? 'No data yet'
                      : `${count(course.questions, 'question')} · ${count(course.students, 'student')} · ${count(course.responses, 'response')}`}
                  </span>
                </Link>
              </li>
            ))}
          </ul>
        )}
        <Pager page={page} />
        {courses.length === 0 && !actor.administrator && (
          <Empty title="You have no course yet" text="Ask an administrator to give you a role in one." />
        )}
        {actor.administrator && (
          <div className="grid gap-4 sm:grid-cols-2">
            <section className="card flex flex-col gap-3 p-4">
              <h2>Start a course</h2>
              <p className="grow text-soft">
                One question bank, with every class that answers it. You upload the files next.
              </p>
              <CourseForm />
            </section>
            <section className="card flex flex-col items-start gap-3 p-4">
              <h2>Look around first</h2>
              <p className="grow text-soft">
                A term of maths quizzes, answered by simulated classes. No real student is in it.
              </p>
              <ActionButton action={openDemo} className="button">
                Open the demo course
              </ActionButton>
            </section>
          </div>
        )}
      </div>
    </Shell>
  );
}
