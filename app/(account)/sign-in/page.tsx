import { redirect } from 'next/navigation';
import { enter } from '@/app/(account)/actions';
import { DoorForm } from '@/app/(account)/door-form';
import { ownAddress } from '@/app/(account)/own-address';
import { signedInUser } from '@/app/_server/actor';
import { Empty } from '@/app/_ui/empty';
import { TextField, TickBox } from '@/app/_ui/forms/fields';
import { readQuery, type SearchParams } from '@/app/_ui/pager';
import { hasAccounts } from '@/lib/store/accounts/password-links';
import { REMEMBERED_DAYS } from '@/lib/store/accounts/sessions';

export const metadata = { title: 'Sign in' };

export default async function SignInPage({ searchParams }: { searchParams: SearchParams }) {
  const next = ownAddress((await readQuery(searchParams)).next);
  if (await signedInUser()) redirect(next);
  if (!(await hasAccounts())) {
    return (
      <Empty
        title="Nobody has an account yet"
        text="Misstep printed a link in the terminal where it was started. Open that link to create the administrator’s account."
      />
    );
  }
  return (
    <>
      <h1>Sign in</h1>
      <div className="card p-4">
        <DoorForm action={enter} submit="Sign in">
          <input type="hidden" name="next" value={next} />
          <TextField label="Email address" name="email" type="email" autoComplete="username" autoFocus />
          <TextField label="Password" name="password" type="password" autoComplete="current-password" />
          <TickBox name="remember">Stay signed in for {REMEMBERED_DAYS} days</TickBox>
        </DoorForm>
      </div>
      <p className="text-soft">
        No account, or a lost password? Ask your administrator for a link. Administrators can get their own
        with <code className="whitespace-nowrap">misstep reset-password</code>.
      </p>
    </>
  );
}
