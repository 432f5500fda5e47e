import { loadGroup } from '@/app/_server/load-groups';
import { searchStudents } from '@/app/_server/student-search';
import { Empty } from '@/app/_ui/empty';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { Filters } from '@/app/_ui/forms/filters';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, type PageProps } from '@/app/_ui/pager';
import { moveTicked, removeClass, saveClassName } from '@/app/courses/[course]/classes/actions';
import { NewClassForm } from '@/app/courses/[course]/classes/class-form';
import { CsvLink, Scrolling } from '@/app/courses/[course]/classes/table-parts';
import { groupAddress, studentAddress } from '@/lib/views/addresses';
import { activityOf, scoreOf } from '@/lib/views/answers';
import { day, percent, whole } from '@/lib/views/format';
import { TickAll } from './tick-all';

export default async function RosterPage(props: PageProps<'class'>) {
  const { view, group, groups, base } = await loadGroup(props.params);
  const { course, data } = view;
  const query = await readQuery(props.searchParams);
  const { found, box } = await searchStudents(query, group.members);
  const page = paginate(found, query, 100);
  const targets = groups.filter(({ classId }) => classId !== undefined && classId !== group.classId);
  const mayUnplace = course.may.administer && group.key !== 'none' && view.classes.length > 0;
  const mayMove = targets.length > 0 || mayUnplace;
  const showClass = group.key === 'all' && view.classes.length > 0;

  const table = (
    <Scrolling label="Roster" className="card basis-full">
      <table className="figures whitespace-nowrap">
        <thead>
          <tr>
            {mayMove && (
              <td className="w-0 print:hidden">
                <TickAll />
              </td>
            )}
            <th>Student</th>
            {showClass && <th>Class</th>}
            <th className="text-right">Answers</th>
            <th className="text-right">Correct</th>
            <th className="text-right">Left blank</th>
            {data.time && <th className="text-right">Last answer</th>}
          </tr>
        </thead>
        <tbody>
          {page.items.map((member) => {
            const { answers, blanks, last } = activityOf(data, [member]);
            const { correct, marked } = scoreOf(data, member.student);
            return (
              <tr key={member.id}>
                {mayMove && (
                  <td className="print:hidden">
                    <input
                      type="checkbox"
                      name="student"
                      value={member.id}
                      aria-label={`Tick ${member.label}`}
                    />
                  </td>
                )}
                <th scope="row">
                  <Link href={studentAddress(view, member)} className="link">
                    {member.label}
                  </Link>
                </th>
                {showClass && <td>{member.className ?? '–'}</td>}
                <td className="text-right">{whole(answers)}</td>
                <td className="text-right">
                  {marked === 0 ? '–' : percent(correct / marked)}
                  {marked > 0 && marked < answers && ` of ${whole(marked)}`}
                </td>
                <td className="text-right">{whole(blanks)}</td>
                {data.time && <td className="text-right">{Number.isNaN(last) ? '–' : day(last)}</td>}
              </tr>
            );
          })}
        </tbody>
      </table>
    </Scrolling>
  );

  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_21rem]">
      <div className="flex flex-col gap-3">
        <div className="flex flex-wrap justify-between gap-2">
          <Filters query={query} search="Student" students={box} />
          <CsvLink href={`${base}/downloads/roster.csv`} />
        </div>
        {page.total === 0 ? (
          <Empty
            title={box.text ? 'No student here has that name' : 'Nobody is in this class yet'}
            text="Students come with their answers. Move them here from the list of all students."
          >
            <Link href={`${groupAddress(view)}/roster`} className="button">
              See all students
            </Link>
          </Empty>
        ) : mayMove ? (
          <ActionForm
            action={moveTicked.bind(null, course.id)}
            submit="Move"
            className="flex flex-wrap items-center gap-2"
          >
            {table}
            <input type="hidden" name="from" value={group.key} />
            <label className="flex min-w-0 items-center gap-2 print:hidden">
              Move the ticked students to
              <select name="to" className="field max-w-40">
                <option value="">Choose…</option>
                {targets.map(({ key, name }) => (
                  <option key={key} value={key}>
                    {name}
                  </option>
                ))}
                {mayUnplace && <option value="none">No class</option>}
              </select>
            </label>
          </ActionForm>
        ) : (
          table
        )}
        <Pager page={page} />
      </div>
      <aside className="card flex flex-col items-start gap-3 p-4 print:hidden">
        {group.classId !== undefined ? (
          <>
            <h2>This class</h2>
            <ActionForm
              action={saveClassName.bind(null, course.id, group.classId)}
              submit="Rename"
              className="flex w-full flex-wrap gap-2"
            >
              <input
                name="name"
                required
                defaultValue={group.name}
                aria-label="Name of the class"
                className="field flex-1"
              />
            </ActionForm>
            {course.may.administer && (
              <ActionButton
                action={removeClass.bind(null, course.id, group.classId)}
                confirm={`Delete the class ${group.name}? Its students and their answers stay, in no class.`}
              >
                Delete class
              </ActionButton>
            )}
          </>
        ) : (
          course.may.administer && (
            <>
              <h2>Another class</h2>
              <NewClassForm courseId={course.id} />
            </>
          )
        )}
        <h2>Is someone listed twice?</h2>
        <p className="-mt-2 text-soft">
          Open the record to keep, and merge the other into it under Name and records.
        </p>
      </aside>
    </div>
  );
}
