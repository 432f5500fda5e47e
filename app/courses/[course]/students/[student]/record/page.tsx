import { group } from 'd3-array';
import { namesHidden } from '@/app/_server/hidden-names';
import { load } from '@/app/_server/load';
import { loadStudent } from '@/app/_server/load-groups';
import { searchStudents } from '@/app/_server/student-search';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { Filters } from '@/app/_ui/forms/filters';
import { readQuery, type PageProps } from '@/app/_ui/pager';
import { Heading } from '@/app/courses/[course]/classes/table-parts';
import { readMerged } from '@/lib/store/teaching/merges';
import { activityOf } from '@/lib/views/answers';
import { count } from '@/lib/views/format';
import type { GroupMember } from '@/lib/views/teaching/groups';
import { mergeRecord, saveStudentName, separateRecord } from './actions';

const MOST_OFFERED = 8;
const ROW = 'flex flex-wrap items-center justify-between gap-2 px-4 py-2';

export default async function RecordPage(props: PageProps<'student'>) {
  const { view, member, everyone } = await loadStudent(props.params);
  const query = await readQuery(props.searchParams);
  const courseId = view.course.id;
  const hidden = await namesHidden();
  const merged = await load(readMerged, courseId, member.id);
  const { found, box } = await searchStudents(query, everyone);
  const offered = box.text
    ? found.filter(({ id }) => id !== member.id)
    : hidden
      ? []
      : namesakes(member, everyone);

  return (
    <div className="flex max-w-2xl flex-col gap-3">
      <Heading title="Name" text="Later uploads still find this student by the name that the files use." />
      {hidden ? (
        <p>Turn off “Hide names” to change it.</p>
      ) : (
        <ActionForm
          action={saveStudentName.bind(null, courseId, member.id)}
          submit="Rename"
          className="flex flex-wrap gap-2"
        >
          <input
            name="name"
            required
            defaultValue={member.label}
            aria-label="Name of the student"
            className="field w-64"
          />
        </ActionForm>
      )}
      <hr className="my-2" />
      <Heading
        title="Other records of this student"
        text="Merge a second record in, and its answers count here, in later uploads too. An answer that both hold counts once. You can separate them again."
      />
      {merged.length > 0 && (
        <ul aria-label="Merged records" className="card divide-y">
          {merged.map(({ id, name, pseudonym }) => (
            <li key={id} className={ROW}>
              <span>
                <span className="font-medium">{hidden ? pseudonym : name}</span>{' '}
                <span className="text-soft">is merged in</span>
              </span>
              <ActionButton action={separateRecord.bind(null, courseId, id)}>Separate</ActionButton>
            </li>
          ))}
        </ul>
      )}
      <Filters query={query} search="The other record’s name" students={box} />
      {!box.text && offered.length > 0 && <p className="text-soft">These have similar names:</p>}
      {offered.length > 0 ? (
        <ul aria-label="Records to merge" className="card divide-y">
          {offered.slice(0, MOST_OFFERED).map((other) => (
            <li key={other.id} className={ROW}>
              <span>
                <span className="font-medium">{other.label}</span>{' '}
                <span className="text-soft">
                  {other.className && `in ${other.className} · `}
                  {count(activityOf(view.data, [other]).answers, 'answer')}
                </span>
              </span>
              <ActionButton
                action={mergeRecord.bind(null, courseId, member.id, other.id)}
                confirm={`Are ${other.label} and ${member.label} the same student?`}
              >
                Merge in
              </ActionButton>
            </li>
          ))}
        </ul>
      ) : (
        box.text && <p className="text-soft">None of your other students has that name.</p>
      )}
    </div>
  );
}

/** Students whose names share a word with this one's, most shared words first. Very common words are ignored. */
function namesakes(member: GroupMember, everyone: GroupMember[]): GroupMember[] {
  const wordsOf = ({ label }: GroupMember) => new Set(label.toLowerCase().match(/[\p{L}\d]{2,}/gu));
  const has = (other: GroupMember, word: string) =>
    other.label.toLowerCase().includes(word) && wordsOf(other).has(word);
  const sharing = [...wordsOf(member)].map((word) => {
    const some = [];
    for (const other of everyone)
      if (other !== member && has(other, word) && some.push(other) === MOST_OFFERED) return [];
    return some;
  });
  return [...group(sharing.flat(), (other) => other)]
    .sort((a, b) => b[1].length - a[1].length)
    .map(([other]) => other);
}
