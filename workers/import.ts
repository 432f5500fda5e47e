import type { Progress } from '@/lib/data/analysis';
import { Unanswered, type ImportPrompt } from '@/lib/data/import-prompts';
import type { Reading } from '@/lib/data/importing';
import { InputError } from '@/lib/data/input-error';
import { Spool } from '@/lib/formats/containers/bytes';
import { CLUTTER, openContainers } from '@/lib/formats/containers/containers';
import { readCourse } from '@/lib/formats/read-course';
import { AccessError } from '@/lib/store/accounts/access';
import { importArchive, previewArchive, wholeArchive } from '@/lib/store/archive/import-archive';
import type { Transaction } from '@/lib/store/db/connection';
import { applyPlan, Outdated } from '@/lib/store/imports/imports';
import { planImport, type ReadFiles } from '@/lib/store/imports/plan';
import { previewOf } from '@/lib/store/imports/preview';
import { fetchUpload, finishUpload, saveReading } from '@/lib/store/imports/upload-jobs';
import type { ImportSettings } from '@/lib/store/imports/uploads';
import type { Job } from '@/lib/store/runs/queue';

const MOST_TRIES = 3;

/** Reads an upload and stores its preview, or imports it once the uploader has replied to its prompts. */
export async function performImport(job: Job<ImportSettings>, onProgress: (progress: Progress) => void) {
  const spool = new Spool();
  const stage = (name: string, from: number, to: number) => {
    let shown = -1;
    return (share: number) => {
      const fraction = Math.floor(100 * (from + share * (to - from))) / 100;
      if (fraction > shown) onProgress({ stage: name, fraction: (shown = fraction), losses: [] });
    };
  };
  try {
    const reading = await readAndApply(job, spool, stage).catch((error: unknown): Reading => {
      // The message can quote a student's row, so it goes to the uploader and not into the run.
      if (!(error instanceof InputError || error instanceof AccessError)) throw error;
      return { asks: error instanceof Unanswered ? error.asks : [], refusal: error.message };
    });
    if (reading) await saveReading(job, reading);
  } finally {
    spool.close();
  }
}

type Stage = (name: string, from: number, to: number) => (share: number) => void;

/** Returns the preview and prompts to show, or undefined once the upload is imported. */
async function readAndApply(
  job: Job<ImportSettings>,
  spool: Spool,
  stage: Stage,
): Promise<Reading | undefined> {
  const { uploadId, apply } = job.settings;
  const fetching = stage('Fetching the files', 0, 0.08);
  const { actor, files, replies } = await fetchUpload(job, (piece, share) => {
    spool.append(piece);
    fetching(share);
  });
  stage('Unpacking', 0.08, 0.1)(0);
  let start = 0;
  const sent = files.map(({ name, size }) => ({
    name,
    bytes: spool.part((start += size) - size, size),
    within: /^([^/]+)\//.exec(name)?.[1],
  }));
  const { tables, images } = await openContainers(
    sent.filter(({ name }) => !CLUTTER.test(name)),
    spool,
  );
  const alongside = (tx: Transaction) => finishUpload(tx, job);
  const archive = await wholeArchive(actor, job.courseId, [...tables, ...images]);
  if (archive) {
    stage(apply ? 'Storing' : 'Reading', 0.1, 1)(0);
    if (!apply) return { asks: [], preview: await previewArchive(archive) };
    await importArchive(actor, job.courseId, archive, { uploadId, alongside });
    return undefined;
  }

  const readEnd = apply ? 0.7 : 0.97;
  const readFiles: ReadFiles = (known, context) => {
    const course = readCourse(tables, known, { ...context, onProgress: stage('Reading', 0.1, readEnd) });
    stage('Comparing with the course', readEnd, 1)(0);
    return { ...course, images };
  };

  for (let tries = 1; ; tries++) {
    const plan = await planImport(actor, job.courseId, readFiles, replies);
    const reading = () => ({ asks: plan.asks, preview: previewOf(plan) });
    if (!apply || plan.asks.some(isOpen)) return reading();
    try {
      const onProgress = stage('Storing', readEnd, 1);
      await applyPlan(plan, { uploadId, onProgress, alongside });
      return undefined;
    } catch (error) {
      if (!(error instanceof Outdated)) throw error;
      if (tries === MOST_TRIES) return { ...reading(), refusal: error.message };
    }
  }
}

/** Whether a prompt still needs a reply. Another reply, or a change to the course, can raise a new one. */
const isOpen = ({ weight, reply }: ImportPrompt) => weight !== 'optional' && reply === undefined;
