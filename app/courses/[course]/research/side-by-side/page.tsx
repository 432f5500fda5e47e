import { group } from 'd3-array';
import Form from 'next/form';
import { load, loadCourse, loadAllRuns } from '@/app/_server/load';
import { describeSettings } from '@/app/_server/run-stamp';
import { Empty } from '@/app/_ui/empty';
import { Labelled } from '@/app/_ui/forms/fields';
import { Link } from '@/app/_ui/link';
import { readQuery, type PageProps } from '@/app/_ui/pager';
import { ResultFigure } from '@/app/courses/[course]/research/[number]/figure';
import { describeComparison } from '@/app/courses/[course]/research/describe';
import { listComparisons, readComparison } from '@/lib/store/runs/comparisons';
import { factsOfAnalysis, factsOfComparison, type Fact } from './facts';

export const metadata = { title: 'Two runs side by side' };

export default async function SideBySidePage({ params, searchParams }: PageProps) {
  const course = await loadCourse((await params).course);
  const runs = await finishedRuns(course.id);
  if (runs.length < 2) {
    return (
      <Empty
        title="There are not two runs yet"
        text="Any two finished runs or comparisons can be set side by side."
      >
        <Link href={`/courses/${course.id}/research`} className="button">
          Start a comparison
        </Link>
      </Empty>
    );
  }
  const query = await readQuery(searchParams);
  const right = runs.find(({ id }) => id === query.right) ?? runs[0];
  const others = runs.filter((run) => run !== right);
  const left =
    runs.find(({ id }) => id === query.left) ?? others.find(({ of }) => of === right.of) ?? others[0];
  const sides = [await left.facts(), await right.facts()].map((facts) =>
    facts.filter(({ value }) => value !== undefined),
  );

  return (
    <>
      <h1>Two runs side by side</h1>
      <Form action="" prefetch={false} className="flex flex-wrap items-end gap-3">
        {Object.entries({ left, right }).map(([side, { id }]) => (
          <Labelled key={side + id} label={`On the ${side}`} className="w-full sm:w-96">
            <select name={side} defaultValue={id} className="field">
              {runs.map((run) => (
                <option key={run.id} value={run.id}>
                  {run.title}: {run.about}
                </option>
              ))}
            </select>
          </Labelled>
        ))}
        <button className="button">Show</button>
      </Form>
      <div tabIndex={0} className="card overflow-x-auto">
        <table className="figures [&_td]:text-right">
          <thead>
            <tr>
              <td />
              {[left.title, right.title, 'Difference'].map((title, column) => (
                <th key={column} className="text-right">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          {[...group(sides.flat(), ({ group }) => group)].map(([group, facts]) => (
            <tbody key={group}>
              <tr className="bg-wash">
                <th scope="rowgroup" colSpan={4} className="font-semibold">
                  {group}
                </th>
              </tr>
              {[...new Set(facts.map(({ name }) => name))].map((name) => (
                <Row
                  key={name}
                  name={name}
                  facts={sides.map((side) => side.find((fact) => fact.group === group && fact.name === name))}
                />
              ))}
            </tbody>
          ))}
        </table>
      </div>
    </>
  );
}

function Row({ name, facts: [left, right] }: { name: string; facts: (Fact | undefined)[] }) {
  const { digits } = left ?? right ?? {};
  const [a, b] = [left?.value, right?.value];
  const difference = typeof a === 'number' && typeof b === 'number' ? b - a : a === b ? 'same' : '';
  return (
    <tr>
      <th scope="row">{name}</th>
      {[a, b, difference].map((value, column) => (
        <td key={column} className={column === 2 ? 'text-soft' : undefined}>
          {typeof value === 'string' ? value : <ResultFigure mean={value} digits={digits} />}
        </td>
      ))}
    </tr>
  );
}

/** Newest first. */
async function finishedRuns(courseId: string) {
  const comparisons = (await load(listComparisons, courseId)).map((run) => ({
    ...run,
    id: `comparison-${run.number}`,
    title: `Comparison ${run.number}`,
    about: describeComparison(run.settings),
    of: run.settings.of,
    async facts() {
      const { report } = await load(readComparison, courseId, run.number);
      return report ? factsOfComparison(run.settings, report, run.derivedLabels) : [];
    },
  }));
  const analyses = (await loadAllRuns(courseId)).map((run) => ({
    ...run,
    id: `run-${run.number}`,
    title: `Run ${run.number}`,
    about: describeSettings(run.settings),
    of: 'course',
    facts: () => Promise.resolve(run.report ? factsOfAnalysis(run.report, run.derivedLabels) : []),
  }));
  return [...comparisons, ...analyses]
    .filter(({ status }) => status === 'finished')
    .sort((a, b) => b.createdAt.getTime() - a.createdAt.getTime());
}
