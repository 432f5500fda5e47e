import { InputError } from '@/lib/data/input-error';
import type { Actor } from '@/lib/store/accounts/access';
import { changeCourse } from '@/lib/store/course/change-course';
import { json, type Transaction } from '@/lib/store/db/connection';
import type { Change, ChangeKind } from '@/lib/store/db/generated/client';
import { keys } from './key-store';
import { entries, pictures, wordings } from './library-store';
import { blindVerdicts, verdicts, type Authorship } from './option-store';
import { Sheet, type Diff } from './sheet';

/** Someone changed the same thing after the page was drawn. */
export class ConflictError extends InputError {}

export type SheetName = keyof Draft['sheets'];
export type ChangedCell = Diff & { sheet: SheetName };

/**
 * The only way in which labels, the library, wording, keys and images change. A change edits cells in memory, and
 * `commit` stores them with their values before and after: so every change has an author and can be undone.
 */
export class Draft {
  readonly sheets;
  readonly stamp: Authorship;

  constructor(
    readonly tx: Transaction,
    readonly actor: Actor,
    readonly courseId: string,
  ) {
    this.stamp = { userId: actor.id, createdAt: new Date().toISOString() };
    // In the order of saving: a label needs its misconception.
    this.sheets = {
      entries: new Sheet(entries, tx, courseId),
      verdicts: new Sheet(verdicts, tx, courseId),
      blind: new Sheet(blindVerdicts, tx, courseId),
      wordings: new Sheet(wordings, tx, courseId),
      keys: new Sheet(keys, tx, courseId),
      pictures: new Sheet(pictures, tx, courseId),
    };
  }

  /**
   * `seen` is the decision version that its author was looking at. Resolves to the version that it produces,
   * or undefined if it changes nothing.
   */
  async commit(kind: ChangeKind, summary: string, seen?: number): Promise<number | undefined> {
    const { tx, actor, courseId, sheets } = this;
    const cells = Object.entries(sheets).flatMap(([sheet, { diffs }]) =>
      diffs.map((diff): ChangedCell => ({ sheet: sheet as SheetName, ...diff })),
    );
    if (cells.length === 0) return undefined;
    const rival = seen === undefined ? undefined : await this.laterChange(cells, seen);
    if (rival) {
      throw new ConflictError(
        `Not saved, because this changed a moment ago. ${rival} The page now shows it.`,
      );
    }

    for (const sheet of Object.values(sheets)) await sheet.save();
    const editsBank = sheets.wordings.diffs.length + sheets.keys.diffs.length > 0;
    const { decisionVersion: version } = await changeCourse(
      tx,
      courseId,
      editsBank ? ['decisions', 'bank'] : ['decisions'],
      actor.id,
    );
    await tx.change.createMany({
      data: { courseId, version, userId: actor.id, kind, summary, cells: json(cells) },
    });
    return version;
  }

  /** In words, the last change after a version that altered the same as any of the cells, and still stands. */
  async laterChange(cells: ChangedCell[], since: number): Promise<string | undefined> {
    const { tx, courseId } = this;
    const address = ({ sheet, key }: ChangedCell) => `${sheet} ${key}`;
    const own = new Map(cells.map((cell) => [address(cell), cell]));
    const clashes = (cell: ChangedCell) => {
      const rival = own.get(address(cell));
      return rival !== undefined && this.sheet(cell.sheet).overlap(cell, rival);
    };
    const later = await tx.change.findMany({
      where: { courseId, version: { gt: since } },
      orderBy: { version: 'asc' },
    });
    const change = standing(later).findLast((each) => (each.cells as unknown as ChangedCell[]).some(clashes));
    if (!change) return undefined;
    const user = await tx.user.findUnique({ where: { id: change.userId } });
    return `Change ${change.version}, by ${user?.name ?? 'a former user'}: ${change.summary}.`;
  }

  sheet(name: SheetName) {
    return this.sheets[name] as Sheet<number | string, unknown>;
  }
}

/** Of changes in order, those that are left once each that was undone has cancelled out with its undoing. */
function standing(changes: Change[]): Change[] {
  const cancelled = new Set<number>();
  for (const { version, undoneBy } of changes)
    if (undoneBy !== null && !cancelled.has(version)) cancelled.add(version).add(undoneBy);
  return changes.filter(({ version }) => !cancelled.has(version));
}
