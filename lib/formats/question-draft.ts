import { MAX_OPTIONS, NONE, SEVERAL_MARKS, type Option, type Question } from '@/lib/data/dataset';
import { naturally } from './matching/names';
import { findByName, nameOf, ordinalOf, sharedCode } from './matching/option-names';

/** A question while files are being read. Options are held by identity, as their positions are not yet final. */
export class QuestionDraft {
  readonly options: Option[];
  readonly details: Pick<Question, 'subjects' | 'text' | 'image'>;
  /** Options that responses mark as right, and as wrong. */
  readonly markedRight = new Set<Option>();
  readonly markedWrong = new Set<Option>();
  /** What these files call the key. More than one is a dispute. */
  private readonly statedKeys = new Set<Option>();
  private severalKeys = false;
  private keyLeftBlank = false;
  readonly knownKey?: Option;
  /** The key that the user chose in a prompt. It overrides the files. */
  chosenKey?: Option;
  /** `touched`: these files have the question. `described`: a list of questions or keys among them has it. */
  touched = false;
  described = false;
  /** Whether one of the files names all of the question's options. */
  named = false;

  constructor(
    readonly index: number,
    readonly id: string,
    private readonly known?: Question,
  ) {
    const { options = [], key = NONE, subjects = [], text, image } = structuredClone(known) ?? {};
    this.options = options;
    this.details = { subjects, ...(text && { text }), ...(image && { image }) };
    if (key !== NONE) this.knownKey = options[key];
  }

  /** Whether its options were spelled out, rather than gathered from what students chose. */
  get listed(): boolean {
    return this.options.some((option) => option.text !== undefined && option.text !== option.name);
  }

  /** What these files state or mark to be right. */
  get claimedKeys(): Option[] {
    return [...new Set([...this.statedKeys, ...this.markedRight])];
  }

  addOption(name: string): Option {
    const option = { name };
    this.options.push(option);
    return option;
  }

  /** Adds the lettered options up to this one that no file happens to name. */
  addLettersUpTo(ordinal: number) {
    if (sharedCode(this.options) !== 'letter') return;
    for (let n = 1; n <= ordinal && this.options.length < MAX_OPTIONS; n++) {
      if (!findByName(this.options, nameOf(n, 'letter'))) this.addOption(nameOf(n, 'letter'));
    }
  }

  /** Takes a resolved `correct_option` cell. */
  stateKey(meaning?: Option | number) {
    this.described = true;
    if (typeof meaning === 'object') this.statedKeys.add(meaning);
    else if (meaning === SEVERAL_MARKS) this.severalKeys = true;
    else this.keyLeftBlank = true;
  }

  /** If there is a D there is a B, even if nobody chose it. Later letters prove nothing, as some tests skip them. */
  fillLetters() {
    const ordinals = this.options.slice(this.known?.options.length).map(({ name }) => ordinalOf(name));
    this.addLettersUpTo(Math.max(0, ...ordinals.filter((ordinal) => ordinal <= 5)));
  }

  /** Fixes the options' positions and the key. */
  finish(): Question {
    const added = this.options.splice(this.known?.options.length ?? 0);
    this.options.push(...added.sort((a, b) => naturally(a.name, b.name)));
    const { key } = this.decideKey();
    return {
      id: this.id,
      options: this.options,
      key: key ? this.options.indexOf(key) : NONE,
      ...this.details,
    };
  }

  /** `note` is what the user should hear about the key. */
  decideKey(): { key?: Option; note?: 'missing' | 'disputed' | 'changed' | 'contradicted' } {
    const { knownKey, statedKeys, markedRight, markedWrong, chosenKey } = this;
    const agrees = (key: Option) =>
      !markedWrong.has(key) && [...markedRight].every((option) => option === key);
    if (chosenKey)
      return { key: chosenKey, note: knownKey && chosenKey !== knownKey ? 'changed' : undefined };
    if (this.severalKeys) return { note: 'disputed' };
    // Someone may have corrected the course's key, so old marks in a responses file do not undo that.
    if (knownKey && statedKeys.size === 0)
      return { key: knownKey, note: agrees(knownKey) ? undefined : 'contradicted' };
    const key = this.claimedKeys.at(0);
    // Data that holds correctness only has no options, and needs no key.
    if (!key) return { note: this.options.length > 0 || this.keyLeftBlank ? 'missing' : undefined };
    if (statedKeys.size > 1 || !agrees(key)) return { note: 'disputed' };
    return { key, note: knownKey && key !== knownKey ? 'changed' : undefined };
  }
}
