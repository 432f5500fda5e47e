import type { Analysis, Progress, Settings } from '@/lib/data/analysis';
import { locate, wrongOptions, type Dataset } from '@/lib/data/dataset';
import { NO_GUIDANCE, type Guidance, type Label } from '@/lib/data/guidance';
import { InputError } from '@/lib/data/input-error';
import { hasCorrectnessOnly } from '@/lib/data/outcomes';
import { Random } from '@/lib/data/random';
import { provenanceOf } from '@/lib/data/research/provenance';
import type { DiscoveryMethod, MethodPart } from './method';
import { scoreRun } from './scores';
import { Stages } from './stages';

const METHODS: Record<Settings['method'], () => Promise<DiscoveryMethod>> = {
  default: async () => (await import('./default-method')).defaultMethod,
  paper: async () => (await import('./paper-method')).paperMethod,
};

export interface AnalyzeOptions {
  settings: Settings;
  guidance?: Guidance;
  /** Labels that only score the result. They never reach the method. */
  reference?: Label[];
  onProgress?: (progress: Progress) => void;
  /** For ablations. */
  without?: readonly MethodPart[];
}

/** One whole run, as the command line and the worker both make it. The same seed gives the same result. */
export async function analyze(data: Dataset, request: AnalyzeOptions): Promise<Analysis> {
  const { settings, guidance = NO_GUIDANCE, reference } = request;
  const { clusters, ability, links, training, notices, options, random, stages, ...found } = await discover(
    data,
    request,
  );
  const unguided = found.unguided(settings.k);
  const guided = clusters.map(({ members }) => members.map(({ option }) => option));
  const clustering = await stages.run('scoring', () =>
    scoreRun(data, options, { guided, unguided }, { guidance, reference, blind: settings.blind }, random),
  );
  const report = {
    clustering,
    clusters: {
      total: clusters.length,
      supported: clusters.filter(({ status }) => status === 'supported').length,
      clusteredOptions: guided.flat().length,
      wrongOptions: options.length,
    },
    training,
    settings,
    seed: settings.seed,
    ...provenanceOf(data),
    timings: stages.timings,
    notices: [...notices, ...missedK(settings, clusters.length)],
  };
  return { clusters, ability, links, report };
}

/** The run up to its scoring. */
export async function discover(
  data: Dataset,
  { settings, guidance = NO_GUIDANCE, onProgress, without = [] }: AnalyzeOptions,
) {
  const stages = new Stages(onProgress);
  const options = optionsToCluster(data, settings);
  if (settings.device) await (await import('@/lib/analysis/models/device')).requireDevice(settings.device);
  const random = new Random(settings.seed);
  const method = await METHODS[settings.method]();
  const findings = await method({
    data,
    options,
    settings,
    guidance,
    without,
    random: random.fork(),
    stages,
  });
  return { ...findings, options, random, stages };
}

export function optionsToCluster(data: Dataset, { subject }: Pick<Settings, 'subject'>): number[] {
  if (hasCorrectnessOnly(data)) {
    throw new InputError(
      'These responses say only right or wrong. Finding errors needs the option that each student chose.',
    );
  }
  const all = wrongOptions(data);
  if (all.length === 0) {
    throw new InputError(
      'No option is known to be wrong. Add a questions file that gives each question its correct_option.',
    );
  }
  if (subject === undefined) return all;
  const subjectsOf = (option: number) => locate(data, option).question.subjects;
  const wanted = (name: string) => name.toLowerCase() === subject.trim().toLowerCase();
  const options = all.filter((option) => subjectsOf(option).some(wanted));
  if (options.length > 0) return options;
  const known = [...new Set(all.flatMap(subjectsOf))].sort().map((name) => JSON.stringify(name));
  const hint =
    known.length === 0
      ? 'The questions have no subjects.'
      : `The subjects are ${known.slice(0, 10).join(', ')}${known.length > 10 ? ' and others' : ''}.`;
  throw new InputError(`No question with a key has the subject ${JSON.stringify(subject)}. ${hint}`);
}

function missedK({ k }: Settings, made: number): string[] {
  if (k === undefined || k === made) return [];
  const reason = made < k ? 'the options allow no more' : 'each named misconception keeps its own';
  return [`The number of clusters is ${made}, not ${k}: ${reason}.`];
}
