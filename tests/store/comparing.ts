import { loadInput } from '@/lib/store/runs/analyses';
import { comparisonFile, saveFile } from '@/lib/store/runs/comparisons';
import { startRun } from '@/lib/store/runs/runs';
import { researchCopy } from '@/workers/research-copy';
import { admin, claim } from './fixture';

/** A comparison that is running and has stored its copy of the course. `students` counts those in that copy. */
export async function beginComparison(courseId) {
  const number = await startRun(admin, courseId, { of: 'models' });
  const job = await claim(courseId, 'comparison');
  await researchCopy(await loadInput(job), (name, chunks) => saveFile(job, name, chunks));
  async function text(name) {
    let all = '';
    for await (const piece of comparisonFile(admin, courseId, number, name)) all += piece;
    return all;
  }
  return {
    job,
    text,
    students: async () => new Set((await text('responses.csv')).match(/^\w{4}-\w{4}/gm)).size,
  };
}
