import NextLink from 'next/link';
import type { ComponentProps } from 'react';

/** Every page is rendered on request, so prefetching would only load the server. */
export function Link(props: ComponentProps<typeof NextLink>) {
  return <NextLink prefetch={false} {...props} />;
}
