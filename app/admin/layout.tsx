import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { currentActor } from '@/app/_server/actor';
import { Shell } from '@/app/_ui/shell';
import { Tabs } from '@/app/_ui/tabs';

const TABS = [
  { segment: 'accounts', label: 'Accounts' },
  { segment: 'backups', label: 'Backups and erasures' },
];

export default async function AdministrationLayout({ children }: { children: ReactNode }) {
  if (!(await currentActor()).administrator) notFound();
  return (
    <Shell
      crumb={<span className="font-medium">Administration</span>}
      tabs={<Tabs label="Administration" base="/admin" tabs={TABS} />}
    >
      {children}
    </Shell>
  );
}
