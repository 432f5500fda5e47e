/** What each model is called and can do. Pages read this; the models themselves are in `lib/analysis/models`. */

/** `cf` holds out responses, and `kt` whole students, whose answers are predicted from their earlier ones. */
export type Setup = 'cf' | 'kt';
export type Task = 'option' | 'correctness';

export interface ModelEntry {
  title: string;
  source: 'baseline' | 'paper' | 'poster';
  /** The first of each is the default. */
  setups: readonly Setup[];
  tasks: readonly Task[];
}

const tasks = ['option', 'correctness'] as const;
const BASELINE = { source: 'baseline', setups: ['cf', 'kt'], tasks } as const;
/** These read a student's later answers, or need the student in training. */
const CF = { source: 'paper', setups: ['cf'], tasks } as const;
const KT = { source: 'paper', setups: ['kt', 'cf'], tasks } as const;
const POSTER = { source: 'poster', setups: ['kt', 'cf'], tasks: ['correctness'] } as const;

const ENTRIES = {
  majority: { title: 'Most chosen', ...BASELINE },
  nrm: { title: 'Nominal response', ...BASELINE },
  ncf: { title: 'NCF', ...CF },
  'po-bidkt': { title: 'PO-BiDKT', ...CF },
  'po-bidkt-pairs': { title: 'PO-BiDKT with pairs', ...CF },
  bigikt: { title: 'BiGIKT', ...CF },
  dkt: { title: 'DKT', ...KT },
  dkvmn: { title: 'DKVMN', ...KT },
  akt: { title: 'AKT', ...KT },
  'always-correct': { title: 'Always 1', ...POSTER },
  bernoulli: { title: 'Naive Bernoulli', ...POSTER },
  logistic: { title: 'Logistic regression', ...POSTER },
  'average-response': { title: 'Average response', ...POSTER },
  bkt: { title: 'BKT', ...POSTER },
  'clustered-bkt': { title: 'Clustered BKT', ...POSTER },
};

export type ModelName = keyof typeof ENTRIES;
export const MODELS: Record<ModelName, ModelEntry> = ENTRIES;
export const MODEL_NAMES = Object.keys(MODELS) as ModelName[];

export const DEVICES = ['cpu', 'webgpu', 'cuda'] as const;
export type Device = (typeof DEVICES)[number];
