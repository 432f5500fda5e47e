import { load } from '@/app/_server/load';
import { Badge } from '@/app/_ui/badge';
import { Panel } from '@/app/_ui/forms/fields';
import { Filters } from '@/app/_ui/forms/filters';
import { Link } from '@/app/_ui/link';
import { PageTitle } from '@/app/_ui/page-title';
import { Pager, paginate, readQuery, type SearchParams } from '@/app/_ui/pager';
import { invite } from '@/app/admin/actions';
import { LinkForm } from '@/app/admin/link-form';
import { PersonFields } from '@/app/admin/person-fields';
import { LINK_DAYS } from '@/lib/store/accounts/password-links';
import { listUsers, type ListedUser } from '@/lib/store/accounts/users';

export const metadata = { title: 'Accounts' };

const PAGE_SIZE = 25;

export default async function AccountsPage({ searchParams }: { searchParams: SearchParams }) {
  const [users, query] = [await load(listUsers), await readQuery(searchParams)];
  const sought = query.q?.toLowerCase() ?? '';
  const found = users.filter(({ name, email }) => `${name} ${email}`.toLowerCase().includes(sought));
  const page = paginate(found, query, PAGE_SIZE);
  return (
    <>
      <PageTitle title="Accounts">
        Nobody can sign up. Invite someone, then open their account to give them roles.
      </PageTitle>
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="flex flex-col gap-3">
          {users.length > PAGE_SIZE && <Filters query={query} search="A name or an address" />}
          <ul aria-label="Accounts" className="card divide-y overflow-hidden">
            {page.items.map((user) => (
              <Account key={user.id} user={user} />
            ))}
            {found.length === 0 && <li className="px-4 py-3 text-soft">No account matches.</li>}
          </ul>
          <Pager page={page} />
        </div>
        <Panel
          title="Invite someone"
          text="You get a link with which they choose their password. Misstep sends no mail."
        >
          <LinkForm action={invite} submit="Invite" days={LINK_DAYS}>
            <PersonFields />
          </LinkForm>
        </Panel>
      </div>
    </>
  );
}

function Account({ user }: { user: ListedUser }) {
  const held = user.courses.map(({ name, roles }) => `${name}: ${roles.join(', ')}`).join(' · ');
  return (
    <li>
      <Link href={`/admin/accounts/${user.id}`} className="block px-4 py-3 -outline-offset-2 hover:bg-wash">
        <span className="flex flex-wrap items-baseline gap-x-2">
          <span className="min-w-0 font-medium">{user.name}</span>
          <span className="min-w-0 text-soft">{user.email}</span>
          {!user.hasPassword && (
            <Badge tone={user.linkExpiresAt ? 'tentative' : 'warn'}>
              {user.linkExpiresAt ? 'Invited' : 'Invitation expired'}
            </Badge>
          )}
        </span>
        <span className="text-soft">{user.administrator ? 'Administrator' : held || 'No role yet'}</span>
      </Link>
    </li>
  );
}
