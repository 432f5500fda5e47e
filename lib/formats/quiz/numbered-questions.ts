// Questions that an export gives only by number. Every quiz has a Q1, so they are matched as a whole quiz.
import type { ImportPrompt } from '@/lib/data/import-prompts';
import type { CourseDraft } from '@/lib/formats/course-draft';
import { shortHash } from '@/lib/formats/prompt-ids';
import type { QuestionDraft } from '@/lib/formats/question-draft';
import { count, stemOf } from '@/lib/formats/wording';
import { agreementOf } from './agreement';
import { NUMBERED, type Item } from './item';
import { numberedId, plainQuizName, quizName } from './names';
import type { QuizSource } from './source';

/** One quiz's questions, by number and version. */
type Paper = Map<string, QuestionDraft>;

const UNNAMED = '-';
const NEW = 'new quiz:';

const placeOf = (number: string, version = '') => `${Number(number)} ${version}`;

/** The course's numbered questions, by the name of their quiz. */
export function papersOf(course: CourseDraft): Map<string, Paper> {
  const papers = new Map<string, Paper>();
  for (const question of course.questions) {
    const parts = numberedId(question.id, question.details.text);
    if (!parts) continue;
    const { quiz: name = UNNAMED, number, version } = parts;
    const paper = papers.get(name) ?? new Map<string, QuestionDraft>();
    papers.set(name, paper.set(placeOf(number, version), question));
  }
  return papers;
}

/** `digest` is a hash of the file's content, under which the choice of quiz is remembered. */
export function matchNumbered(quiz: QuizSource, items: Item[], digest: string): Map<Item, QuestionDraft> {
  const matched = new Map<Item, QuestionDraft>();
  if (items.length === 0) return matched;
  const { course, table } = quiz;
  const papers = papersOf(course);
  const name = chooseName(quiz, items, papers, `quiz:${digest}`);
  const claimed = new Set<QuestionDraft>();
  for (const item of items) {
    const id = `${name === UNNAMED ? '' : `${name} `}${item.title}${item.version && ` (version ${item.version})`}`;
    const known = course.findQuestion(id) ?? questionOn(papers.get(name), item);
    const question = course.question(known?.id ?? id, table, table.start.row);
    if (claimed.has(question))
      throw table.fault(`two columns are headed "${item.title}". Remove or rename one.`);
    claimed.add(question);
    matched.set(item, question);
  }
  return matched;
}

const questionOn = (paper: Paper | undefined, { title, version }: Item) =>
  paper?.get(placeOf(NUMBERED.exec(title)?.[1] ?? '', version));

function fitOf(items: Item[], paper: Paper) {
  const pairs = items.flatMap((item) => {
    const question = questionOn(paper, item);
    return question ? { question, ...agreementOf(item, question) } : [];
  });
  const signs = pairs.map(({ key, options }) => key ?? (options === undefined ? undefined : options > 0));
  const [agree, differ] = [true, false].map((sign) => signs.filter((each) => each === sign).length);
  return {
    shared: pairs.length,
    agree,
    differ,
    /** A few keys may differ, since they may have been corrected. */
    possible: pairs.length > 0 && 4 * differ <= agree,
    keysAgree: pairs.filter(({ key }) => key).length,
    /** Another file of this upload gives its keys. */
    described: pairs.some(({ question }) => question.described),
    keyless: pairs.every(({ question }) => !question.decideKey().key),
  };
}

function chooseName(
  { course, table, title }: QuizSource,
  items: Item[],
  papers: Map<string, Paper>,
  id: string,
): string {
  const stem = quizName(stemOf(table.file.name));
  const fileId = `quiz-file:${shortHash(stem)}`;
  const inDashboard = Boolean(course.context.course);
  // Experts and researchers see a question's id, and a file may be named after a child. So the dashboard uses a
  // file's name only to look up which quiz an earlier file of that name was.
  const namesake = inDashboard ? (course.remembered[fileId] ?? course.prompter.given(fileId)) : stem;
  const own = title ? quizName(title) : namesake;
  const fits = [...papers].map(([name, paper]) => ({ name, ...fitOf(items, paper) }));
  const possible = fits.filter((fit) => fit.possible).sort((a, b) => b.agree - a.agree);
  const isKey = items.every(({ answers }) => answers.size === 0);
  const only = <Fit>(some: Fit[]) => (some.length === 1 ? some[0] : undefined);
  const described = possible.filter((fit) => fit.described && !isKey);
  const likely =
    possible.find(({ name, agree }) => name === own && (title || agree > 0)) ??
    only(described) ??
    described.find(({ name }) => name === own) ??
    (title ? undefined : possible.find(({ agree }) => agree > 0)) ??
    (isKey ? only(possible.filter(({ keyless }) => keyless)) : undefined);

  const isUsed = (name: string) => fits.some((fit) => fit.name === name && (fit.shared > 0 || !title));
  const unused = (name: string) => {
    let free = name;
    for (let n = 2; isUsed(free); n++) free = `${name} (${n})`;
    return free;
  };
  // On the command line one quiz keeps its own headings as ids.
  const untitled = () => (inDashboard ? plainQuizName(papers) : papers.has(UNNAMED) ? unused(stem) : UNNAMED);
  const fresh = title ? unused(quizName(title)) : untitled();

  // Marks a choice as a new quiz, so that it cannot join one that another upload gives this name before the import.
  const asNew = (name: string) => (inDashboard ? NEW + name : name);
  const newChoices = [
    { value: asNew(fresh), label: fresh === UNNAMED ? 'A new quiz' : `A new quiz: ${fresh}` },
    ...(inDashboard && !title && unused(stem) !== fresh
      ? [
          {
            value: asNew(unused(stem)),
            label: `A new quiz: ${unused(stem)} (experts and researchers see this name)`,
          },
        ]
      : []),
  ];
  const given = course.prompter.given(id);
  if (given?.startsWith(NEW) && !newChoices.some(({ value }) => value === given)) course.prompter.ignore(id);

  const sure = likely && likely.differ === 0 && (likely.name === title || likely === only(described));
  const offered = fits.filter((fit) => fit.possible || (fit.name === own && fit.shared > 0));
  const inDoubt = !sure && offered.length > 0;
  const prompt: ImportPrompt = {
    id,
    text: `${table.file.name} gives its questions only by number. Which quiz is it?`,
    choices: [
      ...offered.map(({ name, agree, differ }) => ({
        value: name,
        label: `${name === UNNAMED ? 'The one without a name' : name}: ${evidence(agree, differ)}`,
      })),
      ...newChoices,
    ],
    typed: {
      label: inDashboard ? 'Another name, which experts and researchers see' : 'A new quiz of another name',
      type: 'text',
    },
    assumed: likely?.name ?? asNew(fresh),
    weight: !inDoubt ? 'optional' : likely && likely.keysAgree >= 5 ? 'check' : 'needed',
    remember: true,
  };
  // No second prompt where the file of its keys has had one.
  const reply =
    (sure && !course.prompter.given(id) && likely.described ? likely.name : course.prompter.ask(prompt)) ??
    fresh;
  const name = quizName(reply.startsWith(NEW) ? reply.slice(NEW.length) : reply);
  course.remembered[id] = name;
  if (inDashboard && !title) course.remembered[fileId] = name;
  if (name !== UNNAMED && name === fresh && papers.size > 0 && !title && !inDashboard)
    course.notices.push(
      `${table.file.name} is read as another quiz, and its questions' ids begin with "${name}".`,
    );
  return name;
}

function evidence(agree: number, differ: number): string {
  return agree + differ === 0
    ? 'nothing to compare'
    : `${agree} of ${count(agree + differ, 'question')} agree`;
}
