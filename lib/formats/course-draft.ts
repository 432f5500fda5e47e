import { bankOf, BLANK, isWrong, type Dataset, type Question } from '@/lib/data/dataset';
import type { Label, LibraryEntry } from '@/lib/data/guidance';
import { historiesOf } from './histories';
import { LIMITS } from './limits';
import type { Mention } from './mentions';
import { Names } from './names';
import { sharedCode } from './option-names';
import { QuestionDraft } from './question-draft';
import { ResponseLog } from './response-log';
import type { Table } from './table';
import { count, examples } from './wording';

const KEY_NOTICES = {
  missing: (questions: string) =>
    `No key for ${questions}. No option there counts as wrong until correct_option gives one.`,
  disputed: (questions: string) =>
    `Conflicting keys for ${questions}. No option there counts as wrong until one key is given.`,
  changed: (questions: string) => `Changed the key of ${questions}.`,
  contradicted: (questions: string) =>
    `The marks in the responses conflict with the course's key for ${questions}. The key stands.`,
};

/** What the layouts fill in, file by file. */
export class CourseDraft {
  readonly log = new ResponseLog();
  readonly labels: { mention: Mention; misconception: string }[] = [];
  readonly library = new Map<string, LibraryEntry>();
  readonly notices: string[] = [];
  private readonly ids = new Names();
  /** By the number of the id. */
  private readonly byId: (QuestionDraft | undefined)[] = [];
  private readonly questions: QuestionDraft[];

  /** Labels add no options to a `closed` bank. */
  constructor(
    known: readonly Question[],
    readonly closed = false,
  ) {
    this.questions = known.map((question, index) => new QuestionDraft(index, question.id, question));
    for (const question of this.questions) this.byId[this.ids.add(question.id)] ??= question;
  }

  findQuestion(id: string): QuestionDraft | undefined {
    return this.byId[this.ids.find(id) ?? this.byId.length];
  }

  /** The question with this id, added if it is new. */
  question(id: string, table: Table, row: number): QuestionDraft {
    const number = this.ids.add(id);
    const found = this.byId[number];
    if (found) return found;
    if (this.questions.length >= LIMITS.questions) {
      throw table.fault(`a course may have ${count(LIMITS.questions, 'question')} at most.`, row);
    }
    const question = new QuestionDraft(this.questions.length, this.ids.list[number]);
    this.questions.push(question);
    return (this.byId[number] = question);
  }

  /** Those whose options are so far named by their text. "1" and "2" are texts only beside questions that show it. */
  questionsKnownByText(): Set<QuestionDraft> {
    const unlisted = this.questions.filter(({ listed, options }) => !listed && options.length > 0);
    const codes = unlisted.map(({ options }) => sharedCode(options));
    const numbersAreTexts =
      codes.filter((code) => !code).length * 9 > codes.filter((code) => code === 'number').length;
    return new Set(unlisted.filter((_, i) => !codes[i] || (codes[i] === 'number' && numbersAreTexts)));
  }

  finish(): { data: Dataset; labels: Label[]; notices: string[] } {
    const { notices } = this;
    const finished = this.questions.map((question) => question.finish());
    for (const [note, notice] of Object.entries(KEY_NOTICES)) {
      const ids = finished.filter(({ keyNote }) => keyNote === note).map(({ question }) => question.id);
      if (ids.length > 0) notices.push(notice(`${count(ids.length, 'question')} (${examples(ids)})`));
    }
    const bank = bankOf(finished.map(({ question }) => question));
    const data = { ...bank, ...historiesOf(this.log, answerOf, notices) };

    const distinct = new Map<string, Label>();
    for (const { mention, misconception } of this.labels) {
      const option = bank.optionStart[mention.question.index] + answerOf(mention);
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

function answerOf({ question, meaning = BLANK }: Mention): number {
  return typeof meaning === 'number' ? meaning : question.options.indexOf(meaning);
}
