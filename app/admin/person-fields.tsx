import { TextField, TickBox } from '@/app/_ui/forms/fields';
import type { User } from '@/lib/store/accounts/users';

export function PersonFields({ user }: { user?: User }) {
  return (
    <>
      <TextField label="Name" name="name" autoComplete="off" defaultValue={user?.name} />
      <TextField
        label="Email address"
        name="email"
        type="email"
        autoComplete="off"
        defaultValue={user?.email}
      />
      <TickBox name="administrator" defaultChecked={user?.administrator}>
        Administrator <span className="text-soft">(sees every student in every course)</span>
      </TickBox>
      {user?.administrator && (
        <p className="-mt-2 ml-5 text-xs text-soft">
          Unticking this takes away all their roles, in every course. You then give them those that they need.
        </p>
      )}
      {user && <input type="hidden" name="shown-name" value={user.name} />}
      {user && <input type="hidden" name="shown-email" value={user.email} />}
      {user?.administrator && <input type="hidden" name="shown-administrator" value="on" />}
    </>
  );
}
