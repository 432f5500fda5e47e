import { join } from '@/app/(account)/actions';
import { DoorForm } from '@/app/(account)/door-form';
import { NewPassword } from '@/app/(account)/new-password';
import { Empty } from '@/app/_ui/empty';
import { TextField } from '@/app/_ui/forms/fields';
import { Link } from '@/app/_ui/link';
import { PageTitle } from '@/app/_ui/page-title';
import { ownerOfLink } from '@/lib/store/accounts/password-links';

export const metadata = { title: 'Choose a password' };

export default async function JoinPage({ params }: { params: Promise<{ token: string }> }) {
  const { token } = await params;
  const owner = await ownerOfLink(token);
  if (owner === undefined) {
    return (
      <Empty
        title="This link no longer works"
        text="It has been used, has expired or was replaced by a newer one."
      >
        <Link href="/" className="button">
          Go to Misstep
        </Link>
      </Empty>
    );
  }
  return (
    <>
      <PageTitle title={owner ? 'Choose your password' : 'Create the administrator’s account'}>
        {owner
          ? `${owner.name}, you will sign in as ${owner.email}.`
          : 'It holds every role in every course, and invites everyone else.'}
      </PageTitle>
      <div className="card p-4">
        <DoorForm action={join.bind(null, token)} submit={owner ? 'Save and sign in' : 'Create account'}>
          {!owner && (
            <>
              <TextField label="Your name" name="name" autoComplete="name" autoFocus />
              <TextField
                label="Email address"
                name="email"
                type="email"
                autoComplete="username"
                hint="You sign in with it. Misstep sends no mail."
              />
            </>
          )}
          <NewPassword label="Password" email={owner?.email} />
        </DoorForm>
      </div>
    </>
  );
}
