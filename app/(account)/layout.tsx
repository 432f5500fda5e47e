import type { ReactNode } from 'react';
import { Shell } from '@/app/_ui/shell';

export default function AccountLayout({ children }: { children: ReactNode }) {
  return (
    <Shell>
      <div className="mx-auto flex w-full max-w-sm flex-col gap-4 pt-4 sm:pt-12">{children}</div>
    </Shell>
  );
}
