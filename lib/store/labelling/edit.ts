import { isWrong, NONE, optionTitle } from '@/lib/data/dataset';
import { InputError } from '@/lib/data/input-error';
import { optionAt, placeOf, type Place } from '@/lib/store/course/bank';
import type { Draft } from './changes/draft';
import { blindKeyOf, placeKey, type OptionDecision } from './changes/option-store';
import type { LabelSource } from './decisions';
import { EntryEdit } from './edit-entries';
import type { Findings } from './findings';

/** The steps that decisions are made of, each applied to the decision's options. */
export class Edit {
  readonly entries: EntryEdit;

  private constructor(
    private readonly draft: Draft,
    private readonly findings: Findings,
    private readonly options: Set<number>,
    private readonly verdicts: OptionDecision[],
  ) {
    this.entries = new EntryEdit(draft, findings);
  }

  static async of(draft: Draft, findings: Findings, places: Place[]): Promise<Edit> {
    const options = new Set(places.map((place) => optionAt(findings.bank, place)));
    if ([...options].some((option) => option === NONE || !isWrong(findings.bank, option))) {
      throw new InputError('That is not a wrong option of this course. Reload the page.');
    }
    const cells = await draft.sheets.verdicts.open(places.map(placeKey));
    return new Edit(
      draft,
      findings,
      options,
      cells.map(({ after }) => after),
    );
  }

  /** The options in words. */
  get what(): string {
    if (this.options.size !== 1) return `${this.options.size.toLocaleString('en')} options`;
    return optionTitle(this.findings.bank, [...this.options][0]);
  }

  async label(number: number, source: LabelSource, verdicts = this.verdicts): Promise<void> {
    await this.keep(number);
    const { names } = this.findings.decisions;
    for (const verdict of verdicts) {
      // Being in an unnamed cluster is not a label, so it is dropped when the option gets one.
      verdict.labels = verdict.labels.filter(
        (label) => label.source !== 'anchor' && (label.number === number || names.get(label.number) !== null),
      );
      if (!verdict.labels.some(is(number))) verdict.labels.push({ number, source, ...this.draft.stamp });
      verdict.rejections = verdict.rejections.filter(isNot(number));
      verdict.unnameable = null;
    }
  }

  async reject(number: number): Promise<void> {
    await this.keep(number);
    for (const verdict of this.verdicts) {
      verdict.labels = verdict.labels.filter(isNot(number));
      addRejection(verdict, { number, ...this.draft.stamp });
    }
  }

  markUnnameable(marked: boolean, verdicts = this.verdicts): void {
    for (const verdict of verdicts) {
      verdict.unnameable = marked ? (verdict.unnameable ?? this.draft.stamp) : null;
      if (marked)
        verdict.labels = verdict.labels.filter(({ number }) => this.findings.decisions.retired.has(number));
    }
  }

  /** Each label keeps its author and source. */
  async merge(from: number, to: number): Promise<void> {
    if (from === to) throw new InputError('A cluster cannot be merged into itself.');
    await this.keep(to);
    await this.entries.merge(from, to);
    await this.dropAnchors(from);
    for (const verdict of await this.verdictsOn(from)) {
      const labelled = verdict.labels.some(is(to));
      const rejection = verdict.rejections.find(is(from));
      verdict.labels = labelled
        ? verdict.labels.filter(isNot(from))
        : verdict.labels.map((label) => (label.number === from ? { ...label, number: to } : label));
      verdict.rejections = verdict.rejections.filter(isNot(from));
      if (verdict.labels.some(is(to))) verdict.rejections = verdict.rejections.filter(isNot(to));
      // An option that was moved out of an unnamed cluster may well belong to what that is merged into.
      else if (rejection && this.findings.decisions.names.get(from))
        addRejection(verdict, { ...rejection, number: to });
    }
    await this.label(to, 'accepted');
  }

  /** Saves a blind label. It also becomes the course's label if the option has none. */
  async labelBlind(number: number | null): Promise<void> {
    const { draft, findings } = this;
    if (number !== null && !(await this.entries.open(number)).name) {
      throw new InputError('A blind label needs a named misconception.');
    }
    const keys = [...this.options].map((option) =>
      blindKeyOf(draft.actor.id, placeOf(findings.bank, option)),
    );
    for (const cell of await draft.sheets.blind.open(keys)) {
      if (cell.before) throw new InputError('You have labelled this option blind already. Reload the page.');
      cell.after = { number };
    }
    const open = this.verdicts.filter(
      ({ labels, rejections, unnameable }) =>
        !unnameable &&
        !rejections.some((rejection) => rejection.number === number) &&
        !labels.some((label) => findings.decisions.names.get(label.number)),
    );
    if (number === null) this.markUnnameable(true, open);
    else await this.label(number, 'blind', open);
  }

  async dropAnchors(number: number): Promise<void> {
    for (const verdict of await this.verdictsOn(number)) {
      verdict.labels = verdict.labels.filter((label) => label.number !== number || label.source !== 'anchor');
    }
  }

  private async verdictsOn(number: number): Promise<OptionDecision[]> {
    const { bank, decisions } = this.findings;
    const ties = [...decisions.labels, ...decisions.rejections].filter(is(number));
    const cells = await this.draft.sheets.verdicts.open(
      ties.map(({ option }) => placeKey(placeOf(bank, option))),
    );
    return [...new Set(cells)].map(({ after }) => after);
  }

  /** Makes a run's cluster a misconception of the course, so that decisions about it outlive the run. */
  private async keep(number: number): Promise<void> {
    if ((await this.entries.open(number)).name) return;
    const { bank, clusters } = this.findings;
    const staying =
      clusters.find(is(number))?.members.filter(({ option }) => !this.options.has(option)) ?? [];
    const anchor = staying.find(({ source }) => source === 'anchor') ?? staying.find(({ source }) => !source);
    if (!anchor || anchor.source) return;
    const { after } = await this.draft.sheets.verdicts.cell(placeKey(placeOf(bank, anchor.option)));
    if (!after.labels.some(is(number))) after.labels.push({ number, source: 'anchor', ...this.draft.stamp });
  }
}

const is =
  (wanted: number) =>
  ({ number }: { number: number }) =>
    number === wanted;
const isNot =
  (unwanted: number) =>
  ({ number }: { number: number }) =>
    number !== unwanted;

function addRejection({ rejections }: OptionDecision, rejection: OptionDecision['rejections'][number]): void {
  if (!rejections.some(is(rejection.number))) rejections.push(rejection);
  rejections.sort((a, b) => a.number - b.number);
}
