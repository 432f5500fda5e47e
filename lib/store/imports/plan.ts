// What an upload would change, worked out without changing anything.
import { isDeepStrictEqual } from 'node:util';
import type { Bank, Dataset, Question } from '@/lib/data/dataset';
import type { Label, LibraryEntry } from '@/lib/data/guidance';
import { Prompter, Unanswered, type ImportPrompt, type Replies } from '@/lib/data/import-prompts';
import type { FileSummary, StudentIdentity, ReadContext } from '@/lib/data/importing';
import type { Actor } from '@/lib/store/accounts/access';
import { changedQuestions } from '@/lib/store/course/bank';
import { matchPictures, type ImageFile, type Pictures } from '@/lib/store/course/pictures';
import { snapshotOf } from '@/lib/store/course/snapshot';
import { read } from '@/lib/store/db/connection';
import { classMoves, type ClassMoves } from './classes';
import { askDate, overlapOf, type Overlap } from './overlap';
import { scopeOf, type Scope } from './scope';

export interface Upload {
  /** The course's bank with what the files add to it, and the students and responses of the files alone. */
  data: Dataset;
  /** Per student. Without it all are new. */
  people?: { aliases: StudentIdentity[]; record?: number }[];
  labels: Label[];
  library?: LibraryEntry[];
  /** The course's questions that a list of questions or keys among the files has too. */
  listed?: number[];
  images?: ImageFile[];
  notices: string[];
  asks?: ImportPrompt[];
  remembered?: Record<string, string>;
  files: FileSummary[];
}

export type ReadFiles = (known: Question[], context: ReadContext) => Upload;

export interface ImportPlan extends Required<Omit<Upload, 'images'>>, Omit<Overlap, 'notices'> {
  scope: Scope;
  /** The course's bank when the plan was made. */
  bank: Bank;
  /** The places of the questions that are new or different. */
  questions: number[];
  moves: ClassMoves;
  pictures: Pictures;
}

export async function planImport(
  actor: Actor,
  courseId: string,
  readFiles: ReadFiles,
  given: Replies = {},
): Promise<ImportPlan> {
  const scope = await scopeOf(actor, courseId);
  const bank = await snapshotOf(scope.course).bank();
  const earlier = await read().rememberedReply.findMany({ where: { courseId, userId: actor.id } });
  const replies = { ...Object.fromEntries(earlier.map(({ askId, reply }) => [askId, reply])), ...given };
  const upload = readFiles(bank.questions, { replies, course: scope.known });
  const { data, files, library = [], listed = [], images = [], remembered = {} } = upload;
  const people =
    upload.people ?? data.students.map((id) => ({ aliases: [{ ids: [`id:${id}`] }], record: undefined }));

  const prompter = new Prompter(replies, upload.asks);
  const { notices: repeats, ...overlap } = await overlapOf(
    courseId,
    data,
    people.map(({ record }) => record),
    prompter,
  );
  askDate(data, prompter);
  const kept = keepWhatIsFixed(scope, bank, data);
  const labels = upload.labels.filter(({ option }) => scope.mayEdit(data.questionOf[option]));
  const { chosen, unmatched } = await matchPictures(data, images);
  const pictures = new Map([...chosen].filter(([question]) => scope.mayEdit(question)));
  const { moves, refused } = classMoves(scope, data, people);
  const forExperts =
    upload.labels.length -
    labels.length +
    chosen.size -
    pictures.size +
    (scope.may.label ? 0 : library.length);

  return {
    ...overlap,
    ...{ scope, bank, data, people, labels, listed, files, remembered, moves, pictures },
    library: scope.may.label ? library : [],
    questions: changedQuestions(bank, data),
    asks: prompter.asked,
    notices: [
      ...upload.notices,
      ...kept,
      ...repeats,
      ...counted({
        'Labels, images and library entries left out because only an expert can change them': forExperts,
        'Images left out because their names match no question': unmatched.length,
        'Students left in their present class, because only an administrator can move them to yours': refused,
      }),
    ],
  };
}

export function counted(counts: Record<string, number>): string[] {
  return Object.entries(counts).flatMap(([what, n]) => (n > 0 ? `${what}: ${n.toLocaleString('en')}.` : []));
}

/** Puts back the keys that people have corrected, and all of a question that is not the uploader's to change. */
function keepWhatIsFixed({ known, mayEdit }: Scope, bank: Bank, { questions }: Bank): string[] {
  const kept = { keys: [] as string[], questions: [] as string[] };
  for (const q of known.fixedKeys) {
    const [before, after] = [bank.questions[q], questions[q]];
    // An option that a student chose is added all the same, since their response needs it.
    const options = [...before.options, ...after.options.slice(before.options.length)];
    questions[q] = mayEdit(q) ? { ...after, key: before.key } : { ...before, options };
    const plain = ({ key, text, image, subjects, options }: Question) => [
      key,
      text,
      image,
      subjects,
      options,
    ];
    if (!isDeepStrictEqual(plain(questions[q]), plain(after)))
      kept[mayEdit(q) ? 'keys' : 'questions'].push(before.id);
  }
  const list = (ids: string[]) =>
    ids.slice(0, 10).join(', ') + (ids.length > 10 ? ` and ${ids.length - 10} more` : '');
  return [
    kept.keys.length > 0 && `Whatever the files say, the corrected key stands for ${list(kept.keys)}.`,
    kept.questions.length > 0 &&
      `Only an expert can change a question that is not your classes' alone, so the course's key and wording stand for ${list(kept.questions)}.`,
  ].filter((notice) => notice !== false);
}

/** Throws unless every prompt has a reply, or a default that is safe to assume. */
export function requireReplies({ asks }: ImportPlan) {
  const open = asks.find(
    ({ weight, reply, assumed }) => weight === 'needed' && (reply ?? assumed) === undefined,
  );
  if (open) throw new Unanswered(open.text, asks);
}
