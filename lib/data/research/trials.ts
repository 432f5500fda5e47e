/** Which models can be tried on which data, and how. */
import { NONE, type Dataset } from '@/lib/data/dataset';
import { InputError } from '@/lib/data/input-error';
import { hasCorrectnessOnly } from '@/lib/data/outcomes';
import type { Protocol, Trial } from './evaluation';
import { MODELS, type ModelName } from './models';

/** The setup is the model's own. The task is options, unless the model or the data knows only correctness. */
export function usualTrial(data: Dataset, model: ModelName): Trial {
  const { setups, tasks } = MODELS[model];
  return { model, setup: setups[0], task: hasCorrectnessOnly(data) ? 'correctness' : tasks[0] };
}

export function checkTrial(
  data: Dataset,
  { model, setup, task }: Trial,
  { folds, onlyFold = 1 }: Protocol,
): void {
  const { title, setups, tasks } = MODELS[model];
  const refusals: [boolean, string][] = [
    [onlyFold > folds, `There is no fold ${onlyFold} among ${folds}.`],
    [
      !setups.includes(setup),
      `${title} needs a student's other responses, later ones too, so it runs in the CF setup only.`,
    ],
    [!tasks.includes(task), `${title} predicts correctness only.`],
    [data.answer.length === 0, 'There are no responses to predict.'],
    [
      task === 'option' && hasCorrectnessOnly(data),
      'These responses say only right or wrong, so only correctness can be predicted.',
    ],
    [
      task === 'correctness' && !hasCorrectnessOnly(data) && data.questions.every(({ key }) => key === NONE),
      'No question has a key, so correctness is not known. Add a questions file with each correct_option.',
    ],
  ];
  const refusal = refusals.find(([applies]) => applies);
  if (refusal) throw new InputError(refusal[1]);
}
