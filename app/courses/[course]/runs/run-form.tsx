import { load } from '@/app/_server/load';
import { ActionForm } from '@/app/_ui/forms/action-form';
import { Labelled } from '@/app/_ui/forms/fields';
import { runWithSettings } from '@/app/courses/[course]/actions';
import { SubjectSelect } from '@/app/courses/[course]/subject-select';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { METHOD_TITLES } from '@/lib/data/research/comparison';
import { readFindings } from '@/lib/store/course/course-state';

export function RunForm({ courseId, subjects }: { courseId: string; subjects: string[] }) {
  return (
    <ActionForm
      action={runWithSettings.bind(null, courseId)}
      submit="Start run"
      className="flex flex-wrap items-end gap-3"
    >
      <Labelled label="Method" className="w-44">
        <select name="method" className="field">
          {Object.entries(METHOD_TITLES).map(([method, title]) => (
            <option key={method} value={method}>
              {title}
            </option>
          ))}
        </select>
      </Labelled>
      <Labelled label="Seed" className="w-24">
        <input name="seed" type="number" min={0} defaultValue={DEFAULT_SETTINGS.seed} className="field" />
      </Labelled>
      <Labelled label="Clusters (k)" className="w-32">
        <input name="k" type="number" min={1} placeholder="Automatic" className="field" />
      </Labelled>
      <ScoringFields subjects={subjects} />
    </ActionForm>
  );
}

export function ScoringFields({ subjects }: { subjects: string[] }) {
  return (
    <>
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
    </>
  );
}

export async function loadSubjects(courseId: string): Promise<string[]> {
  const { bank } = await load(readFindings, courseId);
  return [...new Set(bank.questions.flatMap((question) => question.subjects))].sort();
}
