import type { ReactNode } from 'react';
import { ActionForm } from '@/app/_ui/action-form';
import { runWithSettings } from '@/app/courses/[course]/actions';
import { SubjectSelect } from '@/app/courses/[course]/subject-select';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';

export function RunForm({ courseId, subjects }: { courseId: string; subjects: string[] }) {
  return (
    <ActionForm
      action={runWithSettings.bind(null, courseId)}
      submit="Start run"
      className="flex flex-wrap items-end gap-3"
    >
      <Labelled label="Method" className="w-44">
        <select name="method" className="field">
          <option value="default">Default</option>
          <option value="paper">The paper’s recipe</option>
        </select>
      </Labelled>
      <Labelled label="Seed" className="w-24">
        <input name="seed" type="number" min={0} defaultValue={DEFAULT_SETTINGS.seed} className="field" />
      </Labelled>
      <Labelled label="Clusters (k)" className="w-32">
        <input name="k" type="number" min={1} placeholder="Automatic" className="field" />
      </Labelled>
      {subjects.length > 0 && (
        <Labelled label="Subject" className="w-44 sm:w-56">
          <SubjectSelect subjects={subjects} className="field" />
        </Labelled>
      )}
      <Labelled label="Score against" className="w-40">
        <select name="blind" className="field">
          <option value="">All labels</option>
          <option value="yes">Blind labels only</option>
        </select>
      </Labelled>
    </ActionForm>
  );
}

function Labelled({ label, className, children }: { label: string; className: string; children: ReactNode }) {
  return (
    <label className={`flex flex-col gap-1 ${className}`}>
      <span className="text-xs text-soft">{label}</span>
      {children}
    </label>
  );
}
