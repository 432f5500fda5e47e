import { TextField } from '@/app/_ui/forms/fields';
import { PASSWORD_LENGTH } from '@/lib/store/accounts/password-links';

/** A password field. It comes with the account's email address, under which a password manager saves it. */
export function NewPassword({ label, email }: { label: string; email?: string }) {
  return (
    <>
      {email && <input hidden readOnly autoComplete="username" value={email} />}
      <TextField
        label={label}
        name="password"
        type="password"
        autoComplete="new-password"
        minLength={PASSWORD_LENGTH.least}
        hint={`At least ${PASSWORD_LENGTH.least} characters. A few unrelated words make a good one.`}
      />
    </>
  );
}
