import { fileName } from '@/app/_server/download';
import { DownloadLink } from '@/app/_ui/download-link';
import { ActionButton } from '@/app/_ui/forms/action-button';
import { Panel } from '@/app/_ui/forms/fields';
import { deleteFiles } from '@/app/courses/[course]/research/actions';
import type { Provenance } from '@/lib/data/research/comparison';
import { ACTIVE } from '@/lib/store/runs/runs';
import { describeData } from '@/lib/views/format';
import type { ComparisonView } from './load';

const INPUTS = ['responses.csv', 'questions.csv', 'labels.csv'];

interface Props {
  view: ComparisonView;
  report: Provenance;
  /** Returns the commands, given the names of the downloaded data files. */
  commands: (files: string[]) => string[];
}

export function Reproduce({ view: { course, run, address }, report, commands }: Props) {
  const inputs = INPUTS.filter((file) => run.files.includes(file));
  return (
    <Panel
      title="Reproduce it"
      text={`${describeData(report.data)}; fingerprint ${report.fingerprint}; Misstep ${report.version}. ${
        inputs.length > 0
          ? 'These files are the data as it was then, with pseudonyms for students and classes, and without times.'
          : 'Its copy of the data is no longer stored. A new comparison makes one.'
      }`}
    >
      {inputs.length > 0 && (
        <>
          {run.redacted && (
            <p className="text-warn">
              Students who have left the course, or their names, have since been taken out of these files. The
              commands then give other figures.
            </p>
          )}
          <div className="flex flex-wrap items-center gap-2">
            {inputs.map((file) => (
              <DownloadLink key={file} href={`${address}/downloads/${file}`}>
                {file}
              </DownloadLink>
            ))}
            <span className="grow" />
            {!ACTIVE.includes(run.status) && (
              <ActionButton
                action={deleteFiles.bind(null, course.id, run.number)}
                confirm="Delete this comparison’s copy of the data, and its predictions, embeddings and clusters? Its tables and charts stay."
              >
                Delete its files
              </ActionButton>
            )}
          </div>
          <pre
            tabIndex={0}
            aria-label="Commands"
            className="max-h-60 overflow-auto rounded-md bg-wash p-3 text-xs/5"
          >
            {commands(inputs.map((file) => fileName(course, file))).join('\n')}
          </pre>
        </>
      )}
    </Panel>
  );
}
