// Installs Misstep outside the checkout, as a user would, and has it serve the dashboard and run an analysis.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import path from 'node:path';
import { promisify } from 'node:util';
import { table } from '@/bench/table';
import { atTheEnd, launch, scratchFolder, until } from '@/tests/harness/scratch';
import { Visitor } from '@/tests/harness/visitor';

/** Run by root, the drill takes the part of a user who owns nothing, not even the installed files. */
const AS_USER =
  process.getuid?.() === 0 ? ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] : [];

/**
 * `global`, `git` and `checkout` are as docs/running.md gives them. `unbuilt` goes into a project with no install
 * script run, as npm 12 would leave it, and then does what Misstep advises.
 */
const WAYS: Record<string, (cwd: string, env: NodeJS.ProcessEnv) => Promise<Installed>> = {
  async global(cwd, env) {
    const options = ['--global', '--prefix', cwd, '--allow-scripts=better-sqlite3'];
    await run(['npm', 'install', await pack(cwd, env), ...options], {
      cwd,
      env: { ...env, ONNXRUNTIME_NODE_INSTALL: 'skip' },
    });
    const root = path.join(cwd, 'lib/node_modules/misstep');
    assert(fs.existsSync(path.join(root, 'node_modules/onnxruntime-node')), 'It has no native engine.');
    return { root, project: root, program: path.join(cwd, 'bin/misstep') };
  },

  async git(cwd, env) {
    const installed = inProject(cwd);
    await run(['npm', 'pkg', 'set', 'allowScripts.better-sqlite3=true', '--json'], { cwd, env });
    await run(['npm', 'install', '--allow-git=root', `git+file://${process.cwd()}`], { cwd, env });
    return installed;
  },

  async unbuilt(cwd, env) {
    const installed = inProject(cwd);
    await run(['npm', 'install', '--ignore-scripts', await pack(cwd, env)], { cwd, env });
    const { output } = await launch({ folder: scratchFolder(), command: [installed.program] }).ended;
    const advice = output.match(/^ {2}(cd|npm) .*/gm);
    assert(advice, output);
    await run(['sh', '-ec', advice.join('\n')], { env });
    return installed;
  },

  async checkout(cwd, env) {
    await run(['git', 'clone', process.cwd(), cwd], { env });
    await run(['node', 'bin/build.js'], { cwd, env });
    return { root: cwd, project: cwd, program: path.join(cwd, 'bin/misstep.js') };
  },
};

interface Installed {
  root: string;
  /** The folder whose node_modules has Misstep's dependencies. */
  project: string;
  program: string;
}

/**
 * With the Node and npm that come first on the PATH. Each way is tried as it was installed and, if that has the native
 * engine, again without it. Git and the checkout give the last commit.
 */
export async function install(...asked: string[]): Promise<void> {
  const env = { ...usersEnvironment(), ...(await noDownloads()) };
  const [node, npm] = await Promise.all(['node', 'npm'].map((name) => run([name, '--version'], { env })));
  const title = `Installation with Node ${node.trim()} and npm ${npm.trim()}`;
  const row = table(title, ['Way', 'Installed in', 'Engine', 'Demo run']);
  for (const way of asked.length > 0 ? asked : Object.keys(WAYS)) {
    assert(Object.hasOwn(WAYS, way), `The ways are ${Object.keys(WAYS).join(', ')}.`);
    const [cwd, start] = [scratchFolder(), Date.now()];
    fs.chmodSync(cwd, 0o755);
    const { root, project, program } = await WAYS[way](cwd, env);
    const seconds = `${Math.round((Date.now() - start) / 1000)} s`;

    const native = path.join(project, 'node_modules/onnxruntime-node');
    if (fs.existsSync(native)) row(way, seconds, ...(await tryOut(root, program, 'native')));
    fs.rmSync(native, { recursive: true, force: true });
    row(way, seconds, ...(await tryOut(root, program, 'WebAssembly')));
  }
}

async function pack(folder: string, env: NodeJS.ProcessEnv): Promise<string> {
  return `./${(await run(['npm', 'pack', '--silent', '--pack-destination', folder], { env })).trim()}`;
}

function inProject(project: string): Installed {
  fs.writeFileSync(path.join(project, 'package.json'), '{ "private": true }');
  const [root, program] = ['misstep', '.bin/misstep'].map((name) => path.join(project, 'node_modules', name));
  return { root, project, program };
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
