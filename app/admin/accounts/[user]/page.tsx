import { notFound } from 'next/navigation';
import { currentActor } from '@/app/_server/actor';
import { load } from '@/app/_server/load';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { Panel, STACKED } from '@/app/_ui/forms/fields';
import { removeAccount, renewLink, saveAccount } from '@/app/admin/actions';
import { LinkForm } from '@/app/admin/link-form';
import { PersonFields } from '@/app/admin/person-fields';
import { MemberRow } from '@/app/courses/[course]/settings/member-row';
import { LINK_DAYS } from '@/lib/store/accounts/password-links';
import { readMembers } from '@/lib/store/accounts/roles';
import { listUsers } from '@/lib/store/accounts/users';
import { listCourses } from '@/lib/store/course/courses';
import { moment } from '@/lib/views/format';

export const metadata = { title: 'Account' };

export default async function AccountPage({ params }: { params: Promise<{ user: string }> }) {
  const { user: id } = await params;
  const user = (await load(listUsers)).find((each) => each.id === id) ?? notFound();
  const courses = await Promise.all(
    (await load(listCourses)).map(async (course) => ({ course, ...(await load(readMembers, course.id)) })),
  );
  const waiting =
    user.linkExpiresAt &&
    ` The last link works until ${moment(user.linkExpiresAt)}, unless you make another.`;

  return (
    <>
      <h1>{user.name}</h1>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <section aria-label="Roles" className="card">
          <h2 className="px-4 py-3">Roles</h2>
          {user.administrator || courses.length === 0 ? (
            <p className="border-t px-4 py-3 text-soft">
              {user.administrator
                ? 'An administrator holds every role in every course.'
                : 'There is no course yet.'}
            </p>
          ) : (
            courses.map(({ course, ...membership }) => (
              <MemberRow
                key={course.id}
                title={course.name}
                courseId={course.id}
                userId={id}
                {...membership}
              />
            ))
          )}
        </section>
        <div className="flex flex-col gap-4">
          <Panel title="Details">
            <ActionForm action={saveAccount.bind(null, id)} submit="Save details" className={STACKED}>
              <PersonFields key={[user.name, user.email, user.administrator].join()} user={user} />
            </ActionForm>
          </Panel>
          <Panel
            title={user.hasPassword ? 'Reset the password' : 'Invite again'}
            text={`Make a link with which they choose a password. Using it signs them out everywhere else.${waiting ?? ''}`}
          >
            <LinkForm action={renewLink.bind(null, id)} submit="Make a link" days={LINK_DAYS} />
          </Panel>
          {id !== (await currentActor()).id && (
            <Panel
              title="Remove"
              text="They lose all access at once. Their labels and notes stay, as those of a former user."
            >
              <div className="flex flex-wrap gap-2">
                <ActionButton
                  action={removeAccount.bind(null, id)}
                  confirm={`Remove the account of ${user.name}?`}
                  className="button text-bad"
                >
                  Remove this account
                </ActionButton>
              </div>
            </Panel>
          )}
        </div>
      </div>
    </>
  );
}
