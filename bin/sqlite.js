// SQLite's binary is the one part of Misstep that has to fit the version of Node.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { asChild, isCheckout, root, runNpm } from './setup.js';

const require = createRequire(import.meta.url);
const REBUILD = 'rebuild better-sqlite3';
const TOOLS =
  'Where no prebuilt binary can be downloaded, that needs a C++ compiler, Python and Node’s headers.';

/** Ends the process with the way out if it cannot be used. A checkout first builds it again. */
export function requireSqlite() {
  const loaded = loads();
  if (!loaded && isCheckout && !process.env.MISSTEP_SETTING_UP) process.exit(rebuild());
  const fault = loaded ? wouldAbort() && abortAdvice() : missingAdvice();
  if (!fault) return;
  console.error(`error: ${fault}`);
  process.exit(1);
}

/** Gives the exit code of a second check, which does not build again. */
function rebuild() {
  console.error(`Building SQLite for Node ${process.version}. This can take a few minutes.`);
  try {
    runNpm(REBUILD);
  } catch {
    // npm has said why, and the advice follows.
  }
  // This process would be handed the binary that it has already tried.
  return spawnSync(process.execPath, [path.join(root, 'bin', 'build.js'), 'sqlite'], asChild).status ?? 1;
}

function loads() {
  try {
    require('better-sqlite3')(':memory:').close();
    return true;
  } catch {
    return false;
  }
}

function missingAdvice() {
  const project = path.resolve(require.resolve('better-sqlite3/package.json'), '../../..');
  // Misstep's own package.json allows the script. In another project, that project's has to.
  const allow = project === path.resolve(root) ? [] : ['pkg set allowScripts.better-sqlite3=true --json'];
  return [
    `SQLite is not built for Node ${process.version}: npm did not run its install script, or Node has been changed since. Run:`,
    `  cd "${project}"`,
    ...[...allow, REBUILD].map((command) => `  npm ${command}`),
    TOOLS,
  ].join('\n');
}

/**
 * From Node 24.19, an addon compiled with Node's headers makes a call while garbage is collected that aborts every
 * Node 24 before 24.22: https://github.com/nodejs/node/issues/65446
 */
function wouldAbort() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major !== 24 || minor >= 22) return false;
  const binary = Object.keys(require.cache).find((file) => file.endsWith('better_sqlite3.node'));
  return binary !== undefined && fs.readFileSync(binary).includes('RemoveEnvironmentCleanupHook');
}

function abortAdvice() {
  return `Node ${process.version} has a fault that makes it crash with SQLite as it was compiled here. Update to Node 24.22 or later.`;
}
