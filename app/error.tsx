'use client';

import { Empty } from './_ui/empty';
import { Shell } from './_ui/shell';

export default function ErrorPage({ retry }: { retry: () => void }) {
  return (
    <Shell>
      <Empty title="This page could not be shown" text="Misstep’s log has the details, for whoever runs it.">
        <button className="button" onClick={retry}>
          Try again
        </button>
      </Empty>
    </Shell>
  );
}
