import type { Bank } from '@/lib/data/dataset';
import type { Course } from '@/lib/store/accounts/access';
import { hasChanged, type Loaded } from '@/lib/store/course/change-course';
import { read } from '@/lib/store/db/connection';
import type { ChangedCell } from './changes/draft';
import { placeAt } from './changes/option-store';
import { readDecisionRows, type DecisionRows } from './decisions';

/** With more changes or changed cells than this, all decisions are read again. */
const MOST = { changes: 50, cells: 400 };

/** After a label, only what its change touched is read again. */
export async function currentDecisionRows(
  course: Course,
  bank: Bank,
  earlier?: Loaded<DecisionRows>,
): Promise<DecisionRows> {
  const isOfSameBank = earlier && !hasChanged(earlier.course, course, ['bank']);
  return (
    (isOfSameBank ? await patch(earlier, course, bank) : undefined) ??
    readDecisionRows(read(), course.id, bank)
  );
}

async function patch(
  earlier: Loaded<DecisionRows>,
  course: Course,
  bank: Bank,
): Promise<DecisionRows | undefined> {
  const [version, rows] = [earlier.course.decisionVersion, earlier.value];
  const count = course.decisionVersion - version;
  if (count > MOST.changes) return undefined;
  const changes = await read().change.findMany({
    where: { courseId: course.id, version: { gt: version, lte: course.decisionVersion } },
    select: { cells: true },
  });
  const cells = changes.flatMap((change) => change.cells as unknown as ChangedCell[]);
  if (changes.length !== count || cells.length > MOST.cells) return undefined;
  const keysOf = (sheet: ChangedCell['sheet']) =>
    cells.flatMap((cell) => (cell.sheet === sheet ? Number(cell.key) : []));
  const [questions, numbers] = [keysOf('verdicts').map((key) => placeAt(key).question), keysOf('entries')];
  const fresh = await readDecisionRows(read(), course.id, bank, { questions, numbers });

  const touched = new Set(questions);
  const merged = <Row extends { option: number }>(old: Row[], now: Row[]) =>
    old
      .filter(({ option }) => !touched.has(bank.questionOf[option]))
      .concat(now)
      .sort((a, b) => a.option - b.option);
  const replaced = new Set([...numbers, ...fresh.entries.map(({ number }) => number)]);
  return {
    labels: merged(rows.labels, fresh.labels),
    rejections: merged(rows.rejections, fresh.rejections),
    unnameable: merged(rows.unnameable, fresh.unnameable),
    entries: rows.entries.filter(({ number }) => !replaced.has(number)).concat(fresh.entries),
  };
}
