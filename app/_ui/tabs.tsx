'use client';

import { useSelectedLayoutSegment } from 'next/navigation';
import { Link } from './link';

interface Tab {
  label: string;
  /** The folder below the layout that shows these tabs; null for its own page. */
  segment: string | null;
}

export function Tabs({ label, base, tabs }: { label: string; base: string; tabs: Tab[] }) {
  const current = useSelectedLayoutSegment();
  return (
    <nav aria-label={label} className="-mb-px flex max-w-full flex-wrap gap-x-5 self-end print:hidden">
      {tabs.map((tab) => (
        <Link
          key={tab.segment}
          href={tab.segment ? `${base}/${tab.segment}` : base}
          aria-current={tab.segment === current ? 'page' : undefined}
          className="border-b-2 border-b-ink/0 py-2.5 font-medium whitespace-nowrap text-soft hover:text-ink aria-[current]:border-b-ink aria-[current]:text-ink sm:py-3"
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
