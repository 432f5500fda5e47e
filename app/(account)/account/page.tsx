import { leave, savePassword } from '@/app/(account)/actions';
import { DoorForm } from '@/app/(account)/door-form';
import { NewPassword } from '@/app/(account)/new-password';
import { currentActor } from '@/app/_server/actor';
import { Panel, TextField } from '@/app/_ui/forms/fields';
import { Link } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/notice';
import { readQuery, type SearchParams } from '@/app/_ui/pager';

export const metadata = { title: 'Your account' };

export default async function AccountPage({ searchParams }: { searchParams: SearchParams }) {
  const { name, email, administrator } = await currentActor();
  const { changed } = await readQuery(searchParams);
  return (
    <>
      <h1>Your account</h1>
      {changed && <Notice tone="good">Your password has been changed.</Notice>}
      <Panel title={name} text={email}>
        <div className="flex flex-wrap gap-2">
          <DoorForm action={leave} submit="Sign out" />
          {administrator && (
            <Link href="/admin/accounts" className="button">
              Administration
            </Link>
          )}
        </div>
      </Panel>
      <Panel title="Change your password" text="This signs you out everywhere else.">
        <DoorForm action={savePassword} submit="Change password">
          <TextField
            label="Present password"
            name="present"
            type="password"
            autoComplete="current-password"
          />
          <NewPassword label="New password" email={email} />
        </DoorForm>
      </Panel>
    </>
  );
}
