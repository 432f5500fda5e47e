import type { Dataset } from '@/lib/data/dataset';
import { withValidation } from '@/lib/data/folds';
import type { Random } from '@/lib/data/random';
import type { NetworkSettings } from '@/lib/data/research/evaluation';
import type { Exercise } from './model';
import { poBidktPairs } from './po-bidkt-pairs';

const VALIDATION_SHARE = 0.15;

/** An embedding per option, for clustering. */
export async function embedOptions(
  data: Dataset,
  settings: NetworkSettings,
  random: Random,
  onProgress?: Exercise['onProgress'],
) {
  const { training, validation } = withValidation(data, VALIDATION_SHARE, random);
  const exercise = {
    task: 'option',
    setup: 'cf',
    training,
    validation,
    settings,
    random,
    onProgress,
  } as const;
  const { network } = await poBidktPairs(exercise);
  return { embeddings: network.optionEmbeddings ?? [], training: network.training };
}
