import { InputError } from '@/lib/data/input-error';
import { tidyName, tidySubjects, tidyText } from '@/lib/store/course/text-limits';
import { ConflictError, type Draft } from './changes/draft';
import { BLANK_ENTRY, type EntryRow } from './changes/library-store';
import { takeNumbers, type Notes } from './decisions';
import type { Findings } from './findings';

/** What a decision does to the library of misconceptions. */
export class EntryEdit {
  private readonly renamed = new Map<number, string | null>();

  constructor(
    private readonly draft: Draft,
    private readonly findings: Findings,
  ) {}

  title(number: number): string {
    const name = this.renamed.get(number) ?? this.findings.decisions.entries.get(number)?.name;
    return name ? `“${name}”` : `cluster ${number}`;
  }

  /** The entry to edit, which is made if the cluster is so far only the run's. */
  async open(number: number): Promise<EntryRow> {
    const cell = await this.draft.sheets.entries.cell(number);
    if (cell.after?.archived)
      throw new ConflictError(`${this.title(number)} is archived. Restore it in the library first.`);
    if (cell.after?.mergedInto) {
      throw new ConflictError(`Cluster ${number} has been merged into ${this.title(cell.after.mergedInto)}.`);
    }
    if (!cell.after && !this.findings.clusters.some((cluster) => cluster.number === number)) {
      throw new ConflictError('A newer run has replaced this cluster.');
    }
    return (cell.after ??= { ...BLANK_ENTRY });
  }

  async create(name: string | null): Promise<number> {
    const number = await takeNumbers(this.draft.tx, this.draft.courseId, 1);
    (await this.draft.sheets.entries.cell(number)).after = { ...BLANK_ENTRY, name };
    this.renamed.set(number, name);
    return number;
  }

  async numberFor(numberOrName: number | string): Promise<number> {
    if (typeof numberOrName === 'number') return numberOrName;
    const name = tidyName(numberOrName);
    return this.named(name) ?? this.create(name);
  }

  async rename(number: number, name: string): Promise<void> {
    const taken = this.named(name);
    if (taken !== undefined && taken !== number) {
      throw new InputError(`Cluster ${taken} has this name. If this is the same error, merge the two.`);
    }
    (await this.open(number)).name = name;
    this.renamed.set(number, name);
  }

  async describe(
    number: number,
    { description, teachingNote, subjects }: Partial<Notes & { subjects: string[] }>,
  ) {
    const entry = await this.open(number);
    if (description !== undefined) entry.description = tidyText(description);
    if (teachingNote !== undefined) entry.teachingNote = tidyText(teachingNote);
    if (subjects) entry.subjects = tidySubjects(subjects).join('|');
  }

  async archive(number: number, archived: boolean): Promise<void> {
    const { after } = await this.draft.sheets.entries.cell(number);
    if (!after?.name) throw new InputError('Only a named misconception can be archived.');
    after.archived = archived;
  }

  /** What `from` says is added to `to`. */
  async merge(from: number, to: number): Promise<void> {
    const [source, target] = [await this.open(from), await this.open(to)];
    if (source.name && !target.name) {
      throw new InputError(`This would lose the name. Merge cluster ${to} into ${this.title(from)} instead.`);
    }
    const joined = (field: keyof Notes) =>
      [...new Set([target[field], source[field]])].filter(Boolean).join('\n\n');
    Object.assign(target, {
      description: joined('description'),
      teachingNote: joined('teachingNote'),
      subjects: tidySubjects([target.subjects, source.subjects]).join('|'),
    });
    Object.assign(source, BLANK_ENTRY, { mergedInto: to, formerName: source.name });
  }

  private named(name: string): number | undefined {
    return [...this.findings.decisions.entries.values()].find((entry) => entry.name === name)?.number;
  }
}
