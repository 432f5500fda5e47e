// @vitest-environment jsdom
import { cleanup, render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { AppRouterContext } from 'next/dist/shared/lib/app-router-context.shared-runtime';
import { afterEach, expect, test, vi } from 'vitest';
import { LinkForm } from '@/app/admin/link-form';

afterEach(cleanup);
vi.stubGlobal('isSecureContext', false);

test.each([
  ['http://127.0.0.1:3000', true],
  ['http://localhost:3000', true],
  ['https://misstep.school.test', false],
])('a link at %s says whether it opens only on this computer', async (origin, local) => {
  render(
    <AppRouterContext value={{}}>
      <LinkForm action={async () => ({ link: `${origin}/join/token` })} submit="Invite" days={7} />
    </AppRouterContext>,
  );
  await userEvent.click(screen.getByRole('button'));
  expect((await screen.findByRole('status')).textContent.includes('only on this computer')).toBe(local);
});
