import type { Prompter } from '@/lib/data/import-prompts';
import type { KnownStudent, StudentIdentity } from '@/lib/data/importing';
import { shortHash } from '@/lib/formats/prompt-ids';
import { tidy } from '@/lib/formats/tables/cells';
import { quote } from '@/lib/formats/wording';
import { areNear, calledOf, matchStudents, plainName, valueOf, type StudentMatch } from './student-match';

/** A student of the course, or of the files read so far. */
interface Entry extends Partial<KnownStudent> {
  aliases: StudentIdentity[];
  /** Their place in the Dataset, once a file has them. */
  index?: number;
}

interface Arrival {
  person: StudentIdentity;
  className?: string;
}

type Match = { entry: Entry; strength: StudentMatch };

/** Looking for misspelt names compares everyone with everyone, which is too slow for a large data set. */
const MOST_COMPARISONS = 300_000;

/** Matches the students of each file to those of the course and of earlier files. */
export class People {
  /** Per student of the Dataset: the id that their first file gave, else their name. */
  readonly labels: string[] = [];
  /** Per student of the Dataset: what these files call them, and their record if the course has one. */
  readonly found: { aliases: StudentIdentity[]; record?: number; className?: string }[] = [];
  private readonly named: Entry[] = [];
  private readonly byKey = new Map<string, Entry[]>();
  private readonly byCell = new Map<string, number>();
  private readonly taken = new Set<string>();

  constructor(
    known: readonly KnownStudent[],
    private readonly prompter: Prompter,
  ) {
    for (const student of known) {
      const entry = { ...student, aliases: [] };
      for (const alias of student.aliases) this.addAlias(entry, alias);
    }
  }

  /** Finds a student of a long table, whose ids are the same across files and classes. */
  withId(cell: string, className?: string): number {
    let index = this.byCell.get(cell);
    if (index !== undefined) return index;
    const id = tidy(cell);
    const person = { ids: [id.includes('@') ? `email:${id.toLowerCase()}` : `id:${id}`] };
    index = this.byCell.get(id);
    if (index === undefined) {
      const arrival = { person, className };
      const matches = this.matches(arrival);
      const only = matches.length === 1 && matches[0].entry.aliases.every(({ name }) => !name);
      const entry = only
        ? matches[0].entry
        : (surest(matches, className)?.entry ?? this.promptForMatch(arrival, matches));
      index = this.place(arrival, entry, id);
    }
    this.byCell.set(id, index).set(cell === id ? id : structuredClone(cell), index);
    return index;
  }

  /** Finds the students of one quiz, who are known to differ from each other. */
  identify(arrivals: Arrival[]): number[] {
    const matches = arrivals.map((arrival) => this.matches(arrival));
    const sure = matches.map((each, i) => surest(each, arrivals[i].className));
    // If few of a file's names are known, it is another class, and a matching name is probably another child.
    const familiar = 2 * sure.filter(Boolean).length > Math.min(arrivals.length, this.named.length);
    const claimed = new Set<Entry | number>();
    const isFree = ({ entry }: Match) => !claimed.has(entry.student ?? entry);
    const claim = (entry?: Entry) => {
      if (entry) claimed.add(entry.student ?? entry);
      return entry;
    };
    const entries = sure.map((match, i) => {
      const { className } = arrivals[i];
      const holds =
        match?.strength === 'same' || familiar || (className && match?.entry.className === className);
      const rival =
        match?.strength === 'same name' && sure.some((m, j) => j !== i && m?.entry === match.entry);
      // A reply about this very student stands, even if choosing the file's class has since removed the doubt.
      const replied = this.prompter.given(matchId(arrivals[i])) !== this.prompter.given('match');
      return match && holds && !rival && !replied && isFree(match) ? claim(match.entry) : undefined;
    });
    const checkTypos = arrivals.length * this.named.length <= MOST_COMPARISONS;
    return entries
      .map((entry, i) => {
        if (entry) return entry;
        const doubtful = matches[i].length > 0 || !checkTypos ? matches[i] : this.near(arrivals[i]);
        return claim(this.promptForMatch(arrivals[i], doubtful.filter(isFree)));
      })
      .map((entry, i) => this.place(arrivals[i], entry));
  }

  private matches({ person, className }: Arrival): Match[] {
    const entries = new Set(keysOf(person).flatMap((key) => this.byKey.get(key) ?? []));
    return [...entries].flatMap((entry) => {
      const all = entry.aliases.map((alias) =>
        matchStudents(person, alias, differ(className, entry.className)),
      );
      const strength = (['same', 'same name', 'doubtful'] as const).find((each) => all.includes(each));
      return strength ? { entry, strength } : [];
    });
  }

  private near({ person: { name, ids }, className }: Arrival): Match[] {
    const isNear = (alias: StudentIdentity) =>
      name && alias.name && (ids.length === 0 || alias.ids.length === 0) && areNear(name, alias.name);
    return this.named
      .filter((entry) => !differ(className, entry.className) && entry.aliases.some(isNear))
      .map((entry) => ({ entry, strength: 'doubtful' }));
  }

  /** Prompts for a doubtful match. By default the two stay apart, so that no child gets another's answers. */
  private promptForMatch({ person, className }: Arrival, matches: Match[]): Entry | undefined {
    const entries = matches.map(({ entry }) => entry).filter(({ label }) => label !== undefined);
    const shown = entries.filter(
      (entry, i) => !entries.slice(0, i).some(({ student }) => student && student === entry.student),
    );
    if (shown.length === 0) return undefined;
    const valueOf = (entry: Entry) =>
      shown.length === 1 ? 'same' : `same-${shortHash(entry.record ?? [entry.aliases[0], entry.className])}`;
    // Confirming that a file is of the candidates' class must not change the prompt's id, or its reply would be lost.
    const theirClass =
      new Set(shown.map((entry) => entry.className)).size === 1 ? shown[0].className : undefined;
    const reply = this.prompter.ask({
      id: matchId({ person, className: className ?? theirClass }),
      text: `Who is ${describe(calledOf(person), person, className)}?`,
      choices: [
        ...shown.map((entry) => ({
          value: valueOf(entry),
          label: `The same as ${describe(entry.label ?? '', entry.aliases[0], entry.className)}`,
        })),
        { value: 'new', label: 'Another student' },
      ],
      assumed: 'new',
      weight: 'needed',
    });
    return shown.find((entry) => valueOf(entry) === reply);
  }

  private place({ person, className }: Arrival, known?: Entry, id?: string): number {
    const entry = known ?? { aliases: [] };
    if (entry.index === undefined) {
      const given = id ?? (person.ids.length > 0 ? valueOf(person.ids[0]) : calledOf(person));
      let label = given;
      for (let n = 2; this.taken.has(label); n++) label = `${given} (${n})`;
      this.taken.add(label);
      entry.index = this.labels.push(label) - 1;
      this.found.push({ aliases: [], record: entry.record, className: entry.className });
    }
    if (entry.record === undefined) entry.label ??= calledOf(person);
    entry.className ??= className;
    const { aliases } = this.found[entry.index];
    if (!aliases.some((alias) => isSame(alias, person))) aliases.push(person);
    this.addAlias(entry, person);
    return entry.index;
  }

  private addAlias(entry: Entry, person: StudentIdentity) {
    if (entry.aliases.some((alias) => isSame(alias, person))) return;
    if (person.name && entry.aliases.every(({ name }) => !name)) this.named.push(entry);
    entry.aliases.push(person);
    for (const key of keysOf(person)) if (!this.byKey.get(key)?.push(entry)) this.byKey.set(key, [entry]);
  }
}

const matchId = ({ person, className }: Arrival) => `match:${shortHash(person, className)}`;

const keysOf = (person: StudentIdentity) => [plainName(calledOf(person)), ...person.ids];

const isSame = (a: StudentIdentity, b: StudentIdentity) => a.name === b.name && a.ids.join() === b.ids.join();

const differ = (one?: string, other?: string) => Boolean(one && other && one !== other);

/** The one match that leaves no doubt, if there is one. Merged records are one student. */
function surest(matches: Match[], className?: string): Match | undefined {
  const sure = ['same', 'same name'].map((wanted) => matches.filter(({ strength }) => strength === wanted));
  const best = sure.find((each) => each.length > 0) ?? [];
  const inClass = best.filter(({ entry }) => className && entry.className === className);
  const left = inClass.length > 0 ? inClass : best;
  return new Set(left.map(({ entry }) => entry.student ?? entry)).size === 1 ? left[0] : undefined;
}

function describe(called: string, { ids }: StudentIdentity, className?: string): string {
  const details = [ids.map(valueOf).find((id) => id !== called), className].filter(Boolean);
  return quote(called) + (details.length > 0 ? ` (${details.join(', ')})` : '');
}
