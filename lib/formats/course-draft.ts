import { bankOf, BLANK, isWrong, NONE, type Dataset, type Question } from '@/lib/data/dataset';
import type { Label, LibraryEntry } from '@/lib/data/guidance';
import { Prompter } from '@/lib/data/import-prompts';
import type { ReadContext } from '@/lib/data/importing';
import { historiesOf } from './histories';
import { settleKeys } from './key-prompts';
import { LIMITS } from './limits';
import type { AnswerSpelling } from './matching/answer-spellings';
import { Classes } from './matching/classes';
import { Names } from './matching/names';
import { sharedCode } from './matching/option-names';
import { People } from './matching/people';
import { QuestionDraft } from './question-draft';
import { ResponseLog } from './response-log';
import type { Table } from './tables/table';
import { count } from './wording';

/** What the layouts fill in, file by file. */
export class CourseDraft {
  readonly log = new ResponseLog();
  readonly labels: { spelling: AnswerSpelling; misconception: string }[] = [];
  readonly library = new Map<string, LibraryEntry>();
  readonly notices: string[] = [];
  readonly prompter: Prompter;
  readonly people: People;
  readonly classes: Classes;
  /** Replies to store for later uploads, so that the same file is read the same way again. */
  readonly remembered: Record<string, string> = {};
  private readonly shared = new Map<() => unknown, unknown>();
  private readonly ids = new Names();
  /** Indexed by the id's number in `ids`. */
  private readonly byId: (QuestionDraft | undefined)[] = [];
  readonly questions: QuestionDraft[];

  /** If the bank is `closed`, labels add no options to it. */
  constructor(
    known: readonly Question[],
    readonly context: ReadContext = {},
    readonly closed = false,
  ) {
    this.prompter = new Prompter(context.replies);
    this.people = new People(context.course?.students ?? [], this.prompter);
    this.classes = new Classes(context.course, this.prompter, this.people);
    this.questions = known.map((question, index) => new QuestionDraft(index, question.id, question));
    for (const question of this.questions) this.byId[this.ids.add(question.id)] ??= question;
  }

  /** State that all files of an upload share. `create` makes it on first use, and is its key. */
  between<State>(create: () => State): State {
    if (!this.shared.has(create)) this.shared.set(create, create());
    return this.shared.get(create) as State;
  }

  findQuestion(id: string): QuestionDraft | undefined {
    return this.byId[this.ids.find(id) ?? this.byId.length];
  }

  /** The question with this id, added if it is new. */
  question(id: string, table: Table, row: number): QuestionDraft {
    const number = this.ids.add(id);
    const found = this.byId[number];
    if (found) found.touched = true;
    if (found) return found;
    if (this.questions.length >= LIMITS.questions) {
      throw table.fault(`a course may have ${count(LIMITS.questions, 'question')} at most.`, row);
    }
    const question = new QuestionDraft(this.questions.length, this.ids.list[number]);
    question.touched = true;
    this.questions.push(question);
    return (this.byId[number] = question);
  }

  /** The questions whose options are named by their text. "1" and "2" count as text only if other questions use text. */
  questionsKnownByText(): Set<QuestionDraft> {
    const unlisted = this.questions.filter(({ listed, options }) => !listed && options.length > 0);
    const codes = unlisted.map(({ options }) => sharedCode(options));
    const numbersAreTexts =
      codes.filter((code) => !code).length * 9 > codes.filter((code) => code === 'number').length;
    return new Set(unlisted.filter((_, i) => !codes[i] || (codes[i] === 'number' && numbersAreTexts)));
  }

  finish(): { data: Dataset; labels: Label[]; notices: string[] } {
    const { notices } = this;
    for (const question of this.questions) question.fillLetters();
    notices.push(...settleKeys(this.questions, this.prompter, this.context.course?.fixedKeys));
    const bank = bankOf(this.questions.map((question) => question.finish()));
    const data = { ...bank, ...historiesOf(this.log, this.people.labels, answerOf, notices) };

    const unplaced = [...data.classOf.keys()].filter(
      (s) => data.classOf[s] === NONE && !this.classes.promptedFor.has(s),
    );
    for (const [student, name] of this.classes.place('', unplaced))
      data.classOf[student] = this.log.classes.add(name);

    const distinct = new Map<string, Label>();
    for (const { spelling, misconception } of this.labels) {
      const option = bank.optionStart[spelling.question.index] + answerOf(spelling);
      distinct.set(`${option} ${misconception}`, { option, misconception });
    }
    const labels = [...distinct.values()];
    const dormant = labels.filter(({ option }) => !isWrong(bank, option)).length;
    if (dormant > 0) {
      notices.push(
        `Kept ${count(dormant, 'label')} on a correct option or a question without a key, where a label has no effect.`,
      );
    }
    return { data, labels, notices };
  }
}

function answerOf({ question, meaning = BLANK }: AnswerSpelling): number {
  return typeof meaning === 'number' ? meaning : question.options.indexOf(meaning);
}
