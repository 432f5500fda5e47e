import type { ReactNode } from 'react';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { Labelled, STACKED, TickBox } from '@/app/_ui/forms/fields';
import { ScoringFields } from '@/app/courses/[course]/runs/run-form';
import { METHOD_TITLES } from '@/lib/data/research/comparison';
import { DEFAULT_PROTOCOL, RANGES } from '@/lib/data/research/evaluation';
import { MODEL_NAMES, MODELS, type ModelEntry } from '@/lib/data/research/models';
import { compareClusterings, compareModels } from './actions';

const SOURCES: Record<ModelEntry['source'], string> = {
  baseline: 'Baselines',
  paper: 'Option Tracing',
  poster: 'BKT comparison (correctness only)',
};

const SIZES = { hidden: 'State size', dim: 'Embedding size', epochs: 'Most epochs' };

export function ModelsForm({ courseId }: { courseId: string }) {
  return (
    <ActionForm action={compareModels.bind(null, courseId)} submit="Compare models" className={STACKED}>
      {Object.entries(SOURCES).map(([source, legend]) => (
        <Ticks key={source} legend={legend}>
          {MODEL_NAMES.filter((name) => MODELS[name].source === source).map((name) => (
            <TickBox key={name} name="model" value={name} defaultChecked>
              {MODELS[name].title}
            </TickBox>
          ))}
        </Ticks>
      ))}
      <Ticks legend="Predict">
        <TickBox name="task" value="option" defaultChecked>
          The option chosen
        </TickBox>
        <TickBox name="task" value="correctness" defaultChecked>
          Correctness
        </TickBox>
      </Ticks>
      <div className="flex flex-wrap gap-3">
        <Labelled label="Seed" className="w-20">
          <input name="seed" type="number" min={0} defaultValue={DEFAULT_PROTOCOL.seed} className="field" />
        </Labelled>
        <Labelled label="Folds" className="w-20">
          <input
            name="folds"
            type="number"
            min={RANGES.folds[0]}
            max={RANGES.folds[1]}
            defaultValue={DEFAULT_PROTOCOL.folds}
            className="field"
          />
        </Labelled>
        <Labelled label="Run" className="w-36">
          <select name="onlyFold" className="field">
            <option value="">Every fold</option>
            <option value="1">The first only</option>
          </select>
        </Labelled>
        <Labelled label="Networks" className="w-44">
          <select name="preset" className="field">
            <option value="">Suited to the data</option>
            <option value="paper">As in the paper (slow)</option>
          </select>
        </Labelled>
      </div>
      <details>
        <summary className="text-soft">Set the networks’ sizes</summary>
        <div className="mt-2 flex flex-wrap gap-3">
          {Object.entries(SIZES).map(([name, label]) => (
            <Labelled key={name} label={label} className="w-32">
              <input name={name} type="number" min={1} placeholder="Automatic" className="field" />
            </Labelled>
          ))}
        </div>
      </details>
      <TickBox name="keepPredictions" value="yes" defaultChecked>
        Keep every held-out prediction, to download
      </TickBox>
    </ActionForm>
  );
}

export function ClusteringsForm({ courseId, subjects }: { courseId: string; subjects: string[] }) {
  return (
    <ActionForm
      action={compareClusterings.bind(null, courseId)}
      submit="Compare clusterings"
      className={STACKED}
    >
      <Ticks legend="Methods">
        {Object.entries(METHOD_TITLES).map(([method, title]) => (
          <TickBox key={method} name="methods" value={method} defaultChecked>
            {title}
          </TickBox>
        ))}
      </Ticks>
      <div className="flex flex-wrap gap-3">
        <Labelled label="Values of k, such as auto, 10, 20" className="w-52">
          <input name="ks" defaultValue="auto" className="field" />
        </Labelled>
        <Labelled label="Seeds" className="w-32">
          <input name="seeds" defaultValue="1, 2, 3" className="field" />
        </Labelled>
        <ScoringFields subjects={subjects} />
      </div>
    </ActionForm>
  );
}

function Ticks({ legend, children }: { legend: string; children: ReactNode }) {
  return (
    <fieldset>
      <legend className="text-xs text-soft">{legend}</legend>
      <div className="mt-0.5 flex flex-wrap gap-x-4">{children}</div>
    </fieldset>
  );
}
