import type { ReactNode } from 'react';
import { AccountLink } from './account-link';
import { Link } from './link';

const COLUMN = 'mx-auto max-w-7xl px-4 sm:px-6';

export function Shell({
  crumb,
  tabs,
  children,
}: {
  crumb?: ReactNode;
  tabs?: ReactNode;
  children: ReactNode;
}) {
  return (
    <>
      <a href="#main" className="sr-only bg-card focus:not-sr-only">
        Skip to the content
      </a>
      <header className="border-b bg-card">
        <div className={`${COLUMN} relative flex flex-wrap items-center justify-between gap-x-8 sm:pr-18`}>
          <div className="flex h-12 max-w-full min-w-0 items-center gap-2 max-sm:w-full max-sm:pr-10">
            <Link href="/" className="flex shrink-0 items-center gap-2 font-semibold">
              <img src="/icon.svg" alt="" width={20} height={20} />
              Misstep
            </Link>
            {crumb && <span className="text-edge">/</span>}
            {crumb}
          </div>
          {tabs}
          <AccountLink />
        </div>
      </header>
      <main id="main" className={`${COLUMN} flex flex-col gap-4 pt-5 pb-16`}>
        {children}
      </main>
    </>
  );
}
