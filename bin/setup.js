// Brings a checkout up to date. It runs before anything is installed, so it imports only Node itself.
import { execSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { schemaFor } from '../prisma/providers.js';

export const root = fileURLToPath(new URL('..', import.meta.url));
const inRoot = (/** @type {string[]} */ ...parts) => path.join(root, ...parts);

/** A published package comes built, and has no lock file. */
export const isCheckout = fs.existsSync(inRoot('package-lock.json'));

/** @type {import('node:child_process').CommonExecOptions} */
export const asChild = {
  cwd: root,
  // Standard output is kept for a command's own results.
  stdio: ['ignore', 2, 2],
  env: {
    ...process.env,
    NODE_ENV: 'production',
    MISSTEP_SETTING_UP: '1',
    ONNXRUNTIME_NODE_INSTALL: 'skip',
    NEXT_TELEMETRY_DISABLED: '1',
    CHECKPOINT_DISABLE: '1',
    // Generating the client never runs Prisma's native engine, but would download it.
    PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
  },
};

/** In order: each needs those before it. */
const steps = [
  {
    name: 'client',
    sources: ['prisma/schema', 'prisma/providers.js'],
    output: 'lib/store/db/generated',
    build: generateClients,
  },
  { name: 'commands', sources: ['lib', 'workers', 'package.json'], output: 'dist', build: bundle },
  {
    name: 'pages',
    sources: ['app', 'lib', 'next.config.js', 'postcss.config.js'],
    output: '.next',
    build() {
      console.error('Building the pages. This takes about half a minute, once.');
      runScript('next/dist/bin/next', 'build');
      unhashExternals();
    },
  },
];

/**
 * Installs what is missing, then builds whatever is out of date up to the named step.
 * @param {string} last
 */
export async function setUp(last) {
  requireNode();
  if (!isCheckout) return;
  // Installing runs the `prepare` script, which would come back here.
  if (process.env.MISSTEP_SETTING_UP) return;
  try {
    install();
    for (const step of steps) {
      const stampFile = inRoot(step.output, '.sources');
      const stamp = stampOf([...step.sources, 'package-lock.json']);
      if (!fs.existsSync(stampFile) || fs.readFileSync(stampFile, 'utf8') !== stamp) {
        fs.rmSync(stampFile, { force: true });
        await step.build();
        fs.writeFileSync(stampFile, stamp);
      }
      if (step.name === last) return;
    }
  } catch (error) {
    console.error(`Misstep could not be set up. ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
}

/** An older Node would fail somewhere in a library. */
function requireNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  const { engines } = JSON.parse(fs.readFileSync(inRoot('package.json'), 'utf8'));
  console.error(
    `error: Node ${process.version} is too old. Install a current LTS version. Misstep runs on ${engines.node}.`,
  );
  process.exit(1);
}

export function runNpm(/** @type {string} */ command) {
  execSync(
    `npm ${command} --global=false --dry-run=false --include=dev --no-audit --no-fund --loglevel=error`,
    asChild,
  );
}

function install() {
  const npm = (/** @type {string} */ command) => {
    console.error('Installing dependencies. This can take a few minutes.');
    runNpm(command);
  };
  // npm writes this record last, so an interrupted install has none.
  const record = 'node_modules/.package-lock.json';
  if (!fs.existsSync(inRoot(record))) return npm('ci');
  const installed = packagesIn(record);
  const current = Object.entries(packagesIn('package-lock.json')).every(
    ([place, { version, optional, devOptional }]) =>
      place === '' || optional || devOptional || installed[place]?.version === version,
  );
  if (!current) npm('install --no-save');
}

/**
 * @param {string} lockFile
 * @returns {Record<string, {version: string, optional?: boolean, devOptional?: boolean}>}
 */
function packagesIn(lockFile) {
  return JSON.parse(fs.readFileSync(inRoot(lockFile), 'utf8')).packages;
}

/** Changes whenever a file under the given paths does. */
function stampOf(/** @type {string[]} */ sources) {
  const hash = createHash('sha256');
  const visit = (/** @type {string} */ source) => {
    // File managers and editors leave hidden files about.
    if (path.basename(source).startsWith('.')) return;
    const stats = fs.statSync(inRoot(source));
    if (stats.isDirectory()) for (const name of fs.readdirSync(inRoot(source))) visit(`${source}/${name}`);
    else hash.update(`${source} ${stats.size} ${stats.mtimeMs}\n`);
  };
  sources.forEach(visit);
  return hash.digest('hex');
}

/** Silent unless it fails. */
function runScript(/** @type {string} */ script, /** @type {string[]} */ ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [inRoot('node_modules', script), ...args], {
    ...asChild,
    stdio: 'pipe',
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${script} failed:\n${stdout}${stderr}`);
}

function generateClients() {
  const generate = (/** @type {string} */ schema) =>
    runScript('prisma/build/index.js', 'generate', `--schema=${schema}`, '--no-hints');
  fs.rmSync(inRoot('lib/store/db/generated'), { recursive: true, force: true });
  generate('prisma/schema');
  const derived = 'lib/store/db/generated/postgresql.prisma';
  fs.writeFileSync(inRoot(derived), schemaFor('postgresql'));
  generate(derived);
}

/** Turbopack reaches outside packages through links with hashed names, which `npm pack` drops. */
function unhashExternals() {
  const entriesOf = (/** @type {string} */ folder) =>
    fs
      .readdirSync(inRoot(folder))
      .map((name) => (name.startsWith('@') ? fs.readdirSync(inRoot(folder, name)) : name));
  const hashed = entriesOf('.next/node_modules').flat();
  for (const name of fs.readdirSync(inRoot('.next/server'), { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.js')) continue;
    const code = fs.readFileSync(inRoot('.next/server', name), 'utf8');
    const plain = hashed.reduce(
      (text, link) => text.replaceAll(link, link.replace(/-[0-9a-f]{16}$/, '')),
      code,
    );
    if (plain !== code) fs.writeFileSync(inRoot('.next/server', name), plain);
  }
}

/** Split into chunks, so that a file command loads no database code. */
async function bundle() {
  const { build, stop } = await import('esbuild');
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: { main: 'lib/cli/main.ts', worker: 'workers/main.ts', compute: 'workers/compute.ts' },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    logLevel: 'silent',
    write: false,
  });
  // Its helper process would otherwise live as long as the dashboard.
  await stop();
  fs.rmSync(inRoot('dist'), { recursive: true, force: true });
  fs.mkdirSync(inRoot('dist'));
  for (const file of outputFiles) fs.writeFileSync(file.path, file.contents);
}
