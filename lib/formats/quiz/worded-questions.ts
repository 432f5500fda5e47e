// Questions that an export gives by their text. The same words can head two questions, so key and options count too.
import { group } from 'd3-array';
import { distance } from 'fastest-levenshtein';
import type { CourseDraft } from '@/lib/formats/course-draft';
import { sharedCode } from '@/lib/formats/matching/option-names';
import { shortHash } from '@/lib/formats/prompt-ids';
import type { QuestionDraft } from '@/lib/formats/question-draft';
import { examples, quote, shortened } from '@/lib/formats/wording';
import { agreementOf } from './agreement';
import type { Item } from './item';
import type { QuizSource } from './source';

const ID_CHARACTERS = 60;

export function matchWorded(quiz: QuizSource, items: Item[]): Map<Item, QuestionDraft> {
  const matched = new Map<Item, QuestionDraft>();
  if (items.length === 0) return matched;
  const { course, table } = quiz;
  const worded = course.questions.filter(({ details }) => details.text);
  const byText = group(worded, ({ details }) => plain(details.text));
  const byFigures = group(worded, ({ details }) => figuresOf(details.text));
  const claimed = new Set<QuestionDraft>();
  const claim = (item: Item, question?: QuestionDraft) => {
    if (!question) return;
    claimed.add(question);
    matched.set(item, course.question(question.id, table, table.start.row));
  };
  const namesakes = (item: Item) => {
    const ids = [item.version ? [] : course.findQuestion(item.title), ...idsOf(course, item).taken].flat();
    // An id holds only the start of a long text. If the rest differs it is another question, unless it was reworded.
    const sameId = ids.filter((question) => question && !isOtherEnding(item, question)) as QuestionDraft[];
    const all = new Set([...sameId, ...(byText.get(plain(item.title)) ?? [])]);
    return [...all].filter((question) => !claimed.has(question) && couldBe(item, question));
  };

  for (const item of items) claim(item, surest(item, namesakes(item)));
  for (const item of items.filter((each) => !matched.has(each))) {
    const near = (byFigures.get(figuresOf(item.title)) ?? []).filter(
      (question) => !claimed.has(question) && isNear(item, question),
    );
    const doubtful = [...new Set([...namesakes(item).filter((question) => mayBe(item, question)), ...near])];
    claim(item, promptForMatch(course, item, doubtful.slice(0, 5)));
    if (matched.has(item)) continue;
    const added = course.question(idsOf(course, item).free, table, table.start.row);
    if (!CODE.test(item.title)) added.details.text = item.title;
    claim(item, added);
  }
  return matched;
}

/** A heading such as ALG_03 is an id, not a question's text. */
const CODE = /^[a-z][\w.-]*$/i;

const plain = (text = '') => text.normalize().replace(/\s+/g, ' ').trim().toLowerCase();

/** Questions that differ in a number or a sign are different questions, however alike their text is. */
const figuresOf = (text = '') => text.replace(/[^\d+\-−×÷*/^<>=]/g, '');

const idFor = (title: string) =>
  title.length > ID_CHARACTERS
    ? `${shortened(title, ID_CHARACTERS - 1).replace(/\s+\S{0,15}$/, '')}…`
    : title;

function idsOf(course: CourseDraft, { title, version }: Item): { taken: QuestionDraft[]; free: string } {
  const id = (idFor(title) || 'Untitled') + (version && ` (version ${version})`);
  const taken = [];
  for (let n = 1; ; n++) {
    const free = n === 1 ? id : `${id} (${n})`;
    const question = course.findQuestion(free);
    if (!question) return { taken, free };
    taken.push(question);
  }
}

function isOtherEnding({ title }: Item, { details: { text = '' } }: QuestionDraft): boolean {
  return title.length > ID_CHARACTERS && idFor(text) === idFor(title) && plain(text) !== plain(title);
}

/** An item answered by letter can match only a question with lettered options, from the same version of the test. */
function couldBe(item: Item, question: QuestionDraft): boolean {
  const version = /\(version (.*?)\)( \(\d+\))?$/.exec(question.id)?.[1] ?? '';
  if (!item.coded) return true;
  const lettered = question.options.length === 0 || question.options.every(({ name }) => name.length <= 2);
  return version === item.version && (lettered || sharedCode(question.options) !== undefined);
}

function surest(item: Item, questions: QuestionDraft[]): QuestionDraft | undefined {
  const score = (question: QuestionDraft) => {
    const { key, options } = agreementOf(item, question);
    if (question.described && question.id === item.title) return 9;
    const listedOtherwise = item.options.length > 0 && options !== undefined && options < 1;
    if (key === false || listedOtherwise) return 0;
    return key ? 2 + (options ?? 0) : (options ?? 1) >= 0.5 ? (options ?? 1) : 0;
  };
  const best = Math.max(0, ...questions.map(score));
  return best > 0 ? questions.find((question) => score(question) === best) : undefined;
}

/** With another key and no option in common, it is plainly another question. */
function mayBe(item: Item, question: QuestionDraft): boolean {
  const { key, options } = agreementOf(item, question);
  return key !== false || options !== 0;
}

function isNear(item: Item, question: QuestionDraft): boolean {
  const [a, b] = [plain(item.title), plain(question.details.text)];
  const slips = Math.min(8, 1 + a.length / 15);
  if (Math.abs(a.length - b.length) > slips || a.length > 2000 || item.coded) return false;
  const { key, options = 0 } = agreementOf(item, question);
  return key !== false && options >= 0.5 && distance(a, b) <= slips;
}

function promptForMatch(
  course: CourseDraft,
  item: Item,
  questions: QuestionDraft[],
): QuestionDraft | undefined {
  if (questions.length === 0) return undefined;
  const valueOf = (question: QuestionDraft) =>
    questions.length === 1 ? 'same' : `same-${shortHash(question.id)}`;
  const reply = course.prompter.ask({
    id: `question-match:${shortHash(item.title, item.version, item.values.toSorted())}`,
    text: `Is ${describe(item.title, item.values, item.right)} a question that is known already?`,
    choices: [
      ...questions.map((question) => {
        const { details, id, options, knownKey, claimedKeys } = question;
        const [names, keys] = [options, knownKey ? [knownKey] : claimedKeys].map((list) =>
          list.map(({ name }) => name),
        );
        return {
          value: valueOf(question),
          label: `The same as ${describe(details.text ?? id, names, keys)}`,
        };
      }),
      { value: 'new', label: 'Another question' },
    ],
    assumed: 'new',
    weight: 'needed',
  });
  return questions.find((question) => valueOf(question) === reply);
}

function describe(text: string, options: string[], keys: string[]): string {
  const key = keys.length > 0 ? `key ${examples(keys)}` : 'no key';
  return `${quote(text, 200)} (${examples(options)}; ${key})`;
}
