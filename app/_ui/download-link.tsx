import type { ReactNode } from 'react';

export function DownloadLink({ href, children }: { href: string; children: ReactNode }) {
  return (
    <a href={href} download className="button">
      <span aria-hidden>↓</span> {children}
    </a>
  );
}
