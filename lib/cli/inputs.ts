import { topicOf, Unanswered, type ImportPrompt, type Replies } from '@/lib/data/import-prompts';
import { InputError } from '@/lib/data/input-error';
import { Spool, type InputFile } from '@/lib/formats/containers/bytes';
import { openContainers } from '@/lib/formats/containers/containers';
import { readCourse, requireLabels, type Course } from '@/lib/formats/read-course';
import { quote } from '@/lib/formats/wording';
import { shellWord } from '@/lib/formats/writers/commands';
import { filesAt } from './files';
import { showNotices } from './terminal';

const MOST_PROMPTS_SHOWN = 20;

/** Stays open until the process ends, since a command may read its tables at any time. */
const spool = new Spool();

async function tablesAt(paths: string[]): Promise<InputFile[]> {
  const { tables, images } = await openContainers(paths.flatMap(filesAt), spool);
  if (tables.length === 0)
    throw new InputError(`${images.at(0)?.name ?? paths[0]}: there is no table to read.`);
  return tables;
}

export async function labelsAt(path: string): Promise<InputFile> {
  const [first, ...others] = await tablesAt([path]);
  if (others.length > 0) throw new InputError(`${path} holds several tables. Give the labels alone.`);
  return requireLabels(first);
}

/** Reads files, folders and archives as one course, and says on standard error what was assumed. */
export async function readInputs(
  paths: string[],
  replies: Replies = {},
  more: InputFile[] = [],
): Promise<Course> {
  const tables = [...(await tablesAt(paths)), ...more];
  try {
    const course = readCourse(tables, [], { replies });
    requireUse(replies, course.asks);
    const open = course.asks.filter(({ reply, weight }) => reply === undefined && weight !== 'optional');
    const unshown = open.length - MOST_PROMPTS_SHOWN;
    showNotices([
      ...course.notices,
      ...open.slice(0, MOST_PROMPTS_SHOWN).map(howToReply),
      ...(unshown > 0 ? [`${unshown} more such doubts are not shown.`] : []),
    ]);
    return course;
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    const needed = error.asks.filter(({ weight, reply }) => weight === 'needed' && reply === undefined);
    throw new InputError([error.message, ...needed.slice(-MOST_PROMPTS_SHOWN).map(howToReply)].join('\n'));
  }
}

/** Refuses an `--answer` that fits no prompt or choice, so that a typo is not silently ignored. */
function requireUse(replies: Replies, prompts: ImportPrompt[]) {
  for (const [id, value = ''] of Object.entries(replies)) {
    const meant = prompts.filter((prompt) => prompt.id === id || topicOf(prompt.id) === id);
    if (meant.length === 0) throw new InputError(`--answer ${id}: these files raise no such question.`);
    if (meant.every(({ reply }) => reply === undefined))
      throw new InputError(`--answer ${id}: ${quote(value)} is not a choice. ${howToReply(meant[0])}`);
  }
}

function howToReply({ id, text, choices, assumed }: ImportPrompt): string {
  const lines = choices.slice(0, 12).map(({ value, label }) => {
    return `  --answer ${id}=${shellWord(value)}  ${label.replace(/\p{Cc}/gu, ' ')}${value === assumed ? ' (assumed)' : ''}`;
  });
  return [text, ...lines].join('\n');
}
