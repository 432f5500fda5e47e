import { expect, onTestFinished, test, vi } from 'vitest';
import { logFault } from '@/lib/runtime/log';
import { write } from '@/lib/store/db/connection';
import '@/tests/store/fixture';

test('a fault is logged by its kind and place, without the values that its message quotes', async () => {
  const error = await write((tx) => tx.student.create({ data: { name: 'Zenobia' } })).catch(
    (caught) => caught,
  );
  expect(error.message).toContain('Zenobia');
  vi.stubEnv('MISSTEP_DEBUG', '');
  const written = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => written.mockRestore());
  logFault('failed', new Error('Wrapped for Zenobia', { cause: error }));
  const [[line]] = written.mock.calls;
  expect(line).toMatch(/log\.test\.ts.*caused by PrismaClientValidationError/s);
  expect(line).not.toContain('Zenobia');
});
