import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import 'katex/dist/katex.min.css';
import { signedInUser } from './_server/actor';
import { namesHidden } from './_server/hidden-names';
import { UserContext } from './_ui/account-link';
import { NamesGuard } from './_ui/names-guard';
import './globals.css';

export const dynamic = 'force-dynamic';

export const metadata: Metadata = { title: { default: 'Misstep', template: '%s · Misstep' } };

export default async function RootLayout({ children }: { children: ReactNode }) {
  const user = await signedInUser();
  return (
    <html lang="en">
      <body>
        <NamesGuard drawnHidden={await namesHidden()} />
        <UserContext value={user?.name}>{children}</UserContext>
      </body>
    </html>
  );
}
