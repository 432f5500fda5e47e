// Installs Misstep outside the checkout, as a user would, and has it serve the dashboard and run an analysis.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import path from 'node:path';
import { promisify } from 'node:util';
import { table } from '@/bench/table';
import { atTheEnd, launch, scratchFolder, until } from './scratch';
import { Visitor } from './visitor';

/** Run by root, the drill takes the part of a user who owns nothing, not even the installed files. */
const AS_USER =
  process.getuid?.() === 0 ? ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] : [];

/** The first is the way that docs/running.md gives. The others keep npm's default settings. */
const WAYS = ['global', 'tarball', 'git'];

/** Each is tried as it was installed and, if that has the native engine, again without it. Git gives the last commit. */
export async function install(...asked: string[]): Promise<void> {
  const row = table(`Installation on Node ${process.version}`, ['Way', 'Installed in', 'Engine', 'Demo run']);
  const env = { ...usersEnvironment(), ...(await noDownloads()) };
  for (const way of asked.length > 0 ? asked : WAYS) {
    assert(WAYS.includes(way), `The ways are ${WAYS.join(', ')}.`);
    const cwd = scratchFolder();
    fs.chmodSync(cwd, 0o755);
    fs.writeFileSync(path.join(cwd, 'package.json'), '{ "private": true }');
    const source =
      way === 'git'
        ? `git+file://${process.cwd()}`
        : `./${(await run(['npm', 'pack', '--silent', '--pack-destination', cwd], { env })).trim()}`;
    const start = Date.now();
    const global = way === 'global';
    await run(['npm', 'install', source, ...(global ? ['--global', '--prefix', cwd] : [])], {
      cwd,
      env: { ...env, ...(global && { ONNXRUNTIME_NODE_INSTALL: 'skip' }) },
    });
    const seconds = `${Math.round((Date.now() - start) / 1000)} s`;

    const root = path.join(cwd, global ? 'lib' : '', 'node_modules/misstep');
    const program = path.join(cwd, global ? 'bin' : 'node_modules/.bin', 'misstep');
    const native = path.join(global ? root : cwd, 'node_modules/onnxruntime-node');
    assert(!global || fs.existsSync(native), 'The native engine was not installed.');
    if (fs.existsSync(native)) row(way, seconds, ...(await tryOut(root, program, 'native')));
    fs.rmSync(native, { recursive: true, force: true });
    row(way, seconds, ...(await tryOut(root, program, 'WebAssembly')));
  }
}

async function tryOut(root: string, program: string, engine: string): Promise<string[]> {
  const home = scratchFolder();
  fs.chmodSync(home, 0o777);
  const command = [...AS_USER, program];

  const samples = ['responses', 'questions'].map((name) => path.join(root, `public/samples/${name}.csv`));
  await run([...command, 'analyze', ...samples, '--out', 'results'], { cwd: home });
  assert(fs.readFileSync(path.join(home, 'results/clusters.csv'), 'utf8').split('\n').length > 10);

  const misstep = launch({ folder: path.join(home, 'data'), command, cwd: home, env: { HOME: home } });
  const visitor = await new Visitor(await misstep.address(), root).join(await misstep.firstLink());
  const start = Date.now();
  const { next: clusters = '' } = await visitor.act('/', 'openDemo');
  const metrics = await until('the demo has been analysed', async () => {
    assert.doesNotMatch(misstep.output(), /failed|fault/);
    const response = await visitor.fetch(clusters.replace('clusters', 'runs/1/metrics.json'));
    return response.ok && response.text();
  });
  const seconds = `${Math.round((Date.now() - start) / 1000)} s`;
  const ran = /onnxruntime-[^"]+/.exec(metrics)?.[0] ?? '';
  assert(ran.includes(engine), `The run used ${ran}.`);

  const page = await visitor.page(clusters);
  assert.match(page, /Supported/);
  for (const [asset] of page.matchAll(/\/_next\/static\/[\w/.~-]+\.(js|css)/g)) await visitor.page(asset);
  await run([...command, 'backup'], {
    cwd: home,
    env: { ...usersEnvironment(), MISSTEP_DATA_DIR: misstep.folder },
  });
  misstep.child.kill();
  assert.doesNotMatch((await misstep.ended).output, /failed|fault|EACCES/);
  return [ran, seconds];
}

/** Without what `npm run` and the checks have set for the checkout. */
function usersEnvironment(): NodeJS.ProcessEnv {
  const ours = /^(npm_(?!config_nodedir)|ONNXRUNTIME_|MISSTEP_|DATABASE_URL)/;
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !ours.test(name)),
  ) as NodeJS.ProcessEnv;
}

/** Many schools can reach the npm registry and little else. Here install scripts' downloads meet a dead end too. */
async function noDownloads() {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  atTheEnd(() => server.close());
  const deadEnd = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    GLOBAL_AGENT_HTTPS_PROXY: deadEnd,
    GLOBAL_AGENT_HTTP_PROXY: deadEnd,
    PRISMA_ENGINES_MIRROR: deadEnd,
    npm_config_better_sqlite3_binary_host: deadEnd,
  };
}

async function run([program, ...args]: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv }) {
  return (await promisify(execFile)(program, args, options)).stdout;
}
