// What people decided and runs found, from an archive of format 1.
import { group } from 'd3-array';
import { isExperiment, type Settings } from '@/lib/data/analysis';
import { optionsOf, type Bank } from '@/lib/data/dataset';
import type { Archive } from '@/lib/formats/archive/archive';
import { allBytes } from '@/lib/formats/containers/bytes';
import { cellAt } from '@/lib/formats/tables/table';
import { pack } from '@/lib/store/db/packing';
import type { Format1Writer, Signed } from './format-1-writer';

interface Stamp {
  userId: string;
  createdAt: string;
}

type OptionVerdict = { labels: Stamp[]; rejections: Stamp[]; unnameable: Stamp | null };

type Cell =
  | { sheet: 'entries' | 'wordings'; key: number; after: { name?: string | null } | null }
  | { sheet: 'verdicts'; key: number; before: OptionVerdict; after: OptionVerdict }
  | { sheet: 'blind'; key: string; after: object | null }
  | { sheet: 'pictures'; key: number; after: string | null };

interface Change extends Signed {
  kind: string;
  createdAt: string;
  cells: Cell[];
}

const placeAt = (key: number) => ({ question: Math.floor(key / 10), position: key % 10 });

/** Each cell as the last change left it. */
function finalCells(archive: Archive): Cell[] {
  const cells = (archive.json('records/changes.json') as Change[]).flatMap((change) => change.cells);
  return [...new Map(cells.map((cell) => [`${cell.sheet} ${cell.key}`, cell])).values()];
}

/** The history of changes holds every decision, also those that no table of the archive has. */
export function writeDecisions(archive: Archive, out: Format1Writer): void {
  const changes = archive.json('records/changes.json') as Change[];
  for (const change of changes.filter(({ kind }) => kind !== 'undo')) {
    const author = authorOf(change);
    if (author) out.userId(change.by, author);
  }
  for (const change of changes) out.insertSigned('Change', change);

  for (const cell of finalCells(archive)) {
    if (cell.after === null) continue;
    if (cell.sheet === 'entries') out.insertOwn('Misconception', { ...cell.after, number: cell.key });
    if (cell.sheet === 'pictures') out.insertOwn('Picture', { question: cell.key, file: cell.after });
    if (cell.sheet === 'blind')
      out.insertOwn('BlindLabel', {
        ...cell.after,
        ...placeAt(parseInt(cell.key)),
        userId: cell.key.split(' ')[1],
      });
    if (cell.sheet !== 'verdicts') continue;
    const [{ labels, rejections, unnameable }, place] = [cell.after, placeAt(cell.key)];
    labels.forEach((label, rank) => out.insertOwn('Label', { ...label, ...place, rank }));
    for (const rejection of rejections) out.insertOwn('Rejection', { ...rejection, ...place });
    if (unnameable) out.insertOwn('Unnameable', { ...unnameable, ...place });
  }
  for (const [path, { bytes }] of archive.files)
    if (path.startsWith('images/'))
      out.insertOwn('Image', { file: path.slice('images/'.length), bytes: allBytes(bytes) });
}

/** A change has its author's name. Their id is on what it newly wrote. */
function authorOf({ cells }: Change): string | undefined {
  for (const cell of cells) {
    if (cell.sheet === 'blind') return cell.key.split(' ')[1];
    if (cell.sheet !== 'verdicts') continue;
    const stamps = ({ labels, rejections, unnameable }: OptionVerdict) => [
      ...labels,
      ...rejections,
      ...(unnameable ? [unnameable] : []),
    ];
    const before = stamps(cell.before).map(({ createdAt }) => createdAt);
    const fresh = stamps(cell.after).find(({ createdAt }) => !before.includes(createdAt));
    if (fresh) return fresh.userId;
  }
}

interface Run extends Signed {
  id: number;
  kind: string;
  status: string;
  settings: Settings;
}

/** The last usual run gets the clusters that were shown, so that teachers' notes keep their errors. */
export function writeRuns(archive: Archive, bank: Bank, out: Format1Writer): void {
  const runs = archive.json('records/runs.json') as Run[];
  for (const run of runs) out.insertSigned('Run', run);
  const last = runs.findLast(
    ({ kind, status, settings }) => kind === 'analysis' && status === 'finished' && !isExperiment(settings),
  );
  if (!last) return;
  const none = new Uint8Array();
  out.insert('Result', {
    runId: last.id,
    optionStart: pack(bank.optionStart),
    clusters: shownClusters(archive, bank),
    linkStart: pack(new Int32Array(bank.questionOf.length + 1)),
    ...{ linkOther: none, linkWeight: none, map: none, doubts: [] },
  });
}

function shownClusters(archive: Archive, bank: Bank) {
  const numberOf = new Map(
    finalCells(archive).flatMap((cell) => (cell.sheet === 'entries' ? [[cell.after?.name, cell.key]] : [])),
  );
  const options = new Map(
    bank.questions.flatMap(({ id, options }, q) =>
      optionsOf(bank, q).map((option, at) => [`${id}\n${options[at].name}`, option]),
    ),
  );
  const members: { number: number; option: number; status: string; confidence: number }[] = [];
  archive.table('results/clusters.csv').readCells((cells) => {
    const [question, name, cluster, status, confidence] = cells.map((_, at) => cellAt(cells, at));
    const [number, option] = [
      numberOf.get(cluster) ?? Number(/^cluster (\d+)$/.exec(cluster)?.[1]),
      options.get(`${question}\n${name}`),
    ];
    if (number && option !== undefined)
      members.push({ number, option, status, confidence: Number(confidence || 1) });
  });
  return [...group(members, ({ number }) => number)].map(([number, own]) => ({
    number,
    status: own.some(({ status }) => status === 'supported') ? 'supported' : 'suggested',
    members: own
      .map(({ option, confidence }) => ({ option, confidence }))
      .sort((a, b) => b.confidence - a.confidence),
    coSelections: [],
  }));
}
