'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { settingsIn, wholeNumberField } from '@/app/_server/settings-form';
import { InputError } from '@/lib/data/input-error';
import { MOST_VALUES, trialsOf, type ComparisonSettings } from '@/lib/data/research/comparison';
import { DEFAULT_PROTOCOL, RANGES } from '@/lib/data/research/evaluation';
import { MODEL_NAMES } from '@/lib/data/research/models';
import { deleteComparisonFiles } from '@/lib/store/runs/comparisons';
import { cancelRun, startRun } from '@/lib/store/runs/runs';

const modelsSchema = z.object({
  model: z.array(z.enum(MODEL_NAMES)).min(1, 'Tick at least one model.'),
  task: z.array(z.enum(['option', 'correctness'])).min(1, 'Tick what to predict.'),
  seed: wholeNumberField('The seed', 0).default(DEFAULT_PROTOCOL.seed),
  folds: wholeNumberField('The number of folds', ...RANGES.folds).default(DEFAULT_PROTOCOL.folds),
  onlyFold: wholeNumberField('The fold', 1, 1).optional(),
  preset: z.literal('paper').optional(),
  hidden: wholeNumberField('The state size', ...RANGES.hidden).optional(),
  dim: wholeNumberField('The embedding size', ...RANGES.dim).optional(),
  epochs: wholeNumberField('The number of epochs', ...RANGES.epochs).optional(),
  keepPredictions: z.stringbool().default(false),
});

/** Parses a list that was typed with commas, semicolons or spaces between its values. */
const listOf = <Value>(value: z.ZodType<Value>, what: string) =>
  z
    .string(`Give at least one ${what}.`)
    .transform((text): unknown[] => text.toLowerCase().match(/[^\s,;]+/g) ?? [])
    .pipe(
      z
        .array(value)
        .min(1, `Give at least one ${what}.`)
        .max(MOST_VALUES, `Give at most ${MOST_VALUES} of each.`),
    )
    .transform((values) => [...new Set(values)]);

const clusteringsSchema = z.object({
  methods: z.array(z.enum(['default', 'paper'])).min(1, 'Tick at least one method.'),
  ks: listOf(
    z.preprocess((k) => (k === 'auto' ? null : k), wholeNumberField('Each k but "auto"', 1).nullable()),
    'k',
  ),
  seeds: listOf(wholeNumberField('Each seed', 0), 'seed'),
  subject: z.string().optional(),
  blind: z.stringbool().optional(),
});

export async function compareModels(courseId: string, form: FormData) {
  return start(courseId, () => {
    const { model, task, keepPredictions, ...protocol } = settingsIn(form, modelsSchema, ['model', 'task']);
    const trials = trialsOf(model, task);
    if (trials.length === 0)
      throw new InputError('The ticked models predict correctness only. Tick that too.');
    return { of: 'models', trials, protocol, keepPredictions };
  });
}

export async function compareClusterings(courseId: string, form: FormData) {
  return start(courseId, () => ({ of: 'clusterings', ...settingsIn(form, clusteringsSchema, ['methods']) }));
}

export async function stopComparison(courseId: string, number: number) {
  return act((actor) => cancelRun(actor, courseId, z.int32().parse(number), 'comparison'));
}

export async function deleteFiles(courseId: string, number: number) {
  return act((actor) => deleteComparisonFiles(actor, courseId, z.int32().parse(number)));
}

function start(courseId: string, settings: () => ComparisonSettings) {
  return act(async (actor) => `/courses/${courseId}/research/${await startRun(actor, courseId, settings())}`);
}
