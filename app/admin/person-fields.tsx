import { TextField, TickBox } from '@/app/_ui/fields';
import type { User } from '@/lib/db/users';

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
    </>
  );
}
