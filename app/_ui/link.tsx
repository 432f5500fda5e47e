import NextLink from 'next/link';
import type { ComponentProps } from 'react';

/** Every page is drawn afresh when asked for, so prefetching would only load the server. */
export function Link(props: ComponentProps<typeof NextLink>) {
  return <NextLink prefetch={false} {...props} />;
}
