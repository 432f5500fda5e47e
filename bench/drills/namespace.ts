import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';

/**
 * Runs this drill again with mounts or a network of its own, which needs Linux but not root. True in that second
 * process, and false in the first once the second has passed.
 */
export function inOwnNamespace(kind: 'mount' | 'net'): boolean {
  if (process.env.MISSTEP_DRILL_NAMESPACE) return true;
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { status, error } = spawnSync('unshare', ['--map-root-user', `--${kind}`, ...again], {
    stdio: 'inherit',
    // This drill is about the files of one machine.
    env: { ...process.env, MISSTEP_DRILL_NAMESPACE: kind, MISSTEP_TEST_POSTGRESQL: '' },
  });
  assert.ifError(error);
  process.exitCode = status ?? 1;
  return false;
}
