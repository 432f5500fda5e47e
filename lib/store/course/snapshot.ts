import { LRUCache } from 'lru-cache';
import { outsideRequests, perProcess, withMutex } from '@/lib/runtime/process-state';
import { AccessError, type Course } from '@/lib/store/accounts/access';
import { read, write, type Transaction } from '@/lib/store/db/connection';
import { currentDecisionRows } from '@/lib/store/labelling/current-decisions';
import { decisionsOf, type DecisionRows } from '@/lib/store/labelling/decisions';
import { loadFindings, type Findings } from '@/lib/store/labelling/findings';
import { loadResult } from '@/lib/store/runs/results';
import { loadRunChanges } from '@/lib/store/runs/run-changes';
import { shownRun } from '@/lib/store/runs/runs';
import { readBank } from './bank';
import { DATA_CHANGES, hasChanged, type CourseChange, type Loaded } from './change-course';
import { loadDataset, type StoredDataset } from './dataset';
import { loadFit } from './fits';
import { loadRosters } from './roster';

export const COURSES_KEPT = 4;
const FINDINGS_CHANGES: CourseChange[] = ['bank', 'decisions', 'result'];

type Part<Value> = Loaded<Promise<Value>> & { failed?: boolean };

/**
 * A course at one version, as a process keeps it in memory. Each part is read when it is first wanted, and names the
 * kinds of change that outdate it. After any other change the next snapshot has the same object, which must
 * therefore never be modified. It checks no access: that is for whoever asks for it.
 */
export class CourseSnapshot {
  private readonly parts: Map<string, Part<unknown>>;

  constructor(
    readonly course: Course,
    previous?: CourseSnapshot,
  ) {
    this.parts = new Map(previous?.parts);
  }

  bank() {
    return this.part('bank', ['bank'], () => readBank(this.course.id));
  }

  dataset() {
    return this.part<StoredDataset>('dataset', DATA_CHANGES, async (earlier) =>
      loadDataset(this.course, await this.bank(), earlier),
    );
  }

  rosters() {
    return this.part('rosters', [...DATA_CHANGES, 'names'], async () =>
      loadRosters(this.course.id, (await this.dataset()).students),
    );
  }

  fit() {
    return this.part('fit', ['fit'], () => loadFit(this.course.id));
  }

  async decisions() {
    const rows = this.part<DecisionRows>('decisions', ['bank', 'decisions'], async (earlier) =>
      currentDecisionRows(this.course, await this.bank(), earlier),
    );
    return decisionsOf(await rows);
  }

  result() {
    return this.part('result', ['bank', 'result'], async () => {
      const run = await shownRun(this.course.id);
      return run && loadResult(run.id, await this.bank());
    });
  }

  findings() {
    return this.part<Findings>('findings', FINDINGS_CHANGES, async (earlier) => {
      const [bank, decisions, result] = [await this.bank(), await this.decisions(), await this.result()];
      return loadFindings(this.course, { bank, decisions, result }, earlier?.value);
    });
  }

  runChanges() {
    return this.part('run changes', ['bank', 'result'], async () =>
      loadRunChanges(this.course.id, await this.bank()),
    );
  }

  /** `load` gets the outdated part, if there is one, and may read only what has changed since. */
  private part<Value>(
    name: string,
    outdatedBy: CourseChange[],
    load: (earlier?: Loaded<Value>) => Promise<Value>,
  ): Promise<Value> {
    const kept = this.parts.get(name) as Part<Value> | undefined;
    if (kept && !kept.failed && !hasChanged(kept.course, this.course, outdatedBy)) return kept.value;
    const value = outsideRequests(async () =>
      load(
        await kept?.value.then(
          (value) => ({ course: kept.course, value }),
          () => undefined,
        ),
      ),
    );
    const part: Part<Value> = { course: this.course, value };
    value.catch(() => (part.failed = true));
    this.parts.set(name, part);
    return value;
  }
}

const snapshots = perProcess('snapshots', () => new LRUCache<string, CourseSnapshot>({ max: COURSES_KEPT }));

/** At the version of `course`, or a later one: a request that began before a change does not bring back the past. */
export function snapshotOf(course: Course): CourseSnapshot {
  const kept = snapshots.get(course.id);
  if (kept && kept.course.version >= course.version) return kept;
  const snapshot = new CourseSnapshot(course, kept);
  snapshots.set(course.id, snapshot);
  return snapshot;
}

export function forgetCourse(courseId: string): void {
  snapshots.delete(courseId);
}

async function courseRow(db: Transaction, id: string): Promise<Course> {
  const course = await db.course.findUnique({ where: { id } });
  if (!course) throw new AccessError('There is no such course.');
  return course;
}

/**
 * Gives what `work` reads, and starts over if the data changed meanwhile. Parts are read at different moments, and
 * students are numbered by their place, so two parts from either side of a merge would give one child another's answers.
 */
export async function withSnapshot<Result>(
  courseId: string,
  work: (snapshot: CourseSnapshot) => Promise<Result>,
): Promise<Result> {
  for (let course = await courseRow(read(), courseId); ;) {
    const snapshot = snapshotOf(course);
    const attempt = work(snapshot);
    // A failure too may come of parts that do not fit together.
    await attempt.catch(() => undefined);
    course = await courseRow(read(), courseId);
    if (!hasChanged(snapshot.course, course, DATA_CHANGES)) return attempt;
  }
}

/** A write that depends on the findings. They are read before the write lock is taken, and again if outdated by then. */
export function writeWithFindings<Result>(
  courseId: string,
  work: (tx: Transaction, findings: Findings) => Promise<Result>,
): Promise<Result> {
  // In turn, or each of several such writes would outdate what the others have read.
  return withMutex(`findings of ${courseId}`, async () => {
    for (;;) {
      const { course, findings } = await withSnapshot(courseId, async (snapshot) => ({
        course: snapshot.course,
        findings: await snapshot.findings(),
      }));
      const done = await write(async (tx) =>
        hasChanged(course, await courseRow(tx, courseId), FINDINGS_CHANGES)
          ? undefined
          : { result: await work(tx, findings) },
      );
      if (done) return done.result;
    }
  });
}

/** For a server that has just started, so that no page has to wait for the courses that were imported into last. */
export async function preloadCourses(): Promise<void> {
  const imports = await read().import.findMany({
    select: { courseId: true },
    orderBy: { id: 'desc' },
    take: 100,
  });
  for (const id of [...new Set(imports.map(({ courseId }) => courseId))].slice(0, COURSES_KEPT))
    await withSnapshot(id, (snapshot) => snapshot.dataset());
}
