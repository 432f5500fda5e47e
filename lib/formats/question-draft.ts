import { MAX_OPTIONS, NONE, SEVERAL_MARKS, type Option, type Question } from '@/lib/data/dataset';
import { naturally } from './names';
import { findByName, nameOf, ordinalOf, sharedCode } from './option-names';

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
  private readonly knownKey?: Option;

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
    return this.options.some((option) => option.text !== undefined);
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
    if (typeof meaning === 'object') this.statedKeys.add(meaning);
    else if (meaning === SEVERAL_MARKS) this.severalKeys = true;
    else this.keyLeftBlank = true;
  }

  /** Fixes the options' positions and the key. `keyNote` is what the user should hear about the key. */
  finish(): { question: Question; keyNote?: 'missing' | 'disputed' | 'changed' | 'contradicted' } {
    const fixed = this.known?.options.length ?? 0;
    // If there is a D there is a B, even if nobody chose it. Later letters prove nothing: tests skip some.
    const ordinals = this.options.slice(fixed).map(({ name }) => ordinalOf(name));
    this.addLettersUpTo(Math.max(0, ...ordinals.filter((ordinal) => ordinal <= 5)));
    const added = this.options.splice(fixed);
    this.options.push(...added.sort((a, b) => naturally(a.name, b.name)));
    const { key, keyNote } = this.decideKey();
    const position = key ? this.options.indexOf(key) : NONE;
    return { question: { id: this.id, options: this.options, key: position, ...this.details }, keyNote };
  }

  private decideKey() {
    const { knownKey, statedKeys, markedRight, markedWrong } = this;
    const agrees = (key: Option) =>
      !markedWrong.has(key) && [...markedRight].every((option) => option === key);
    if (this.severalKeys) return { keyNote: 'disputed' as const };
    // Someone may have corrected the course's key, so old marks in a responses file do not undo that.
    if (knownKey && statedKeys.size === 0) {
      return { key: knownKey, keyNote: agrees(knownKey) ? undefined : ('contradicted' as const) };
    }
    const key = [...statedKeys, ...markedRight].at(0);
    // Data that holds correctness only has no options, and needs no key.
    if (!key)
      return { keyNote: this.options.length > 0 || this.keyLeftBlank ? ('missing' as const) : undefined };
    if (statedKeys.size > 1 || !agrees(key)) return { keyNote: 'disputed' as const };
    return { key, keyNote: knownKey && key !== knownKey ? ('changed' as const) : undefined };
  }
}
