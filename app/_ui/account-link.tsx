'use client';

import { createContext, use } from 'react';
import { Link } from './link';

/** The name of whoever is signed in. */
export const UserContext = createContext<string | undefined>(undefined);

export function AccountLink() {
  const name = use(UserContext);
  if (!name) return null;
  const [first, ...others] = name.split(' ').map((word) => Array.from(word)[0]);
  return (
    <Link
      href="/account"
      title={name}
      aria-label="Your account"
      data-initials={first + (others.at(-1) ?? '')}
      className="absolute top-2.5 right-4 flex size-7 items-center justify-center rounded-full border border-edge bg-wash text-xs font-medium uppercase before:content-[attr(data-initials)] hover:border-ink sm:right-6 print:hidden"
    />
  );
}
