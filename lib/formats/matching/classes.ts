import type { ImportPrompt, Prompter } from '@/lib/data/import-prompts';
import type { ReadContext } from '@/lib/data/importing';
import { promptId } from '@/lib/formats/prompt-ids';
import { tidy } from '@/lib/formats/tables/cells';
import { quote } from '@/lib/formats/wording';
import type { People } from './people';

const LONGEST = 300;

/** `subject` is a quiz's file, or empty for all long tables. */
const idOf = (subject: string) => promptId('class', subject || 'all');

/** Turns what files and people call a class into one that the uploader may use. */
export class Classes {
  /** The students whose class a prompt has covered. */
  readonly promptedFor = new Set<number>();
  private readonly resolved = new Map<string, string>();

  constructor(
    private readonly course: ReadContext['course'],
    private readonly prompter: Prompter,
    private readonly people: People,
  ) {}

  /** The course's name for the class in this cell. */
  called(cell: string): string {
    let name = this.resolved.get(cell);
    if (name === undefined) this.resolved.set(structuredClone(cell), (name = this.resolve(tidy(cell))));
    return name;
  }

  /** The class that the user has chosen for a file, known before its students are matched. */
  given(subject: string): string | undefined {
    const name = tidy(this.prompter.given(idOf(subject)) ?? '').slice(0, LONGEST);
    const found = this.find(name);
    return !name || found?.open === false ? undefined : (found?.name ?? name);
  }

  /** Finds a class for students whose file names none. Returns it for each of them who has no class yet. */
  place(subject: string, students: number[]): Map<number, string> {
    const { found } = this.people;
    const name =
      students.length > 0 &&
      this.promptForClass(
        subject,
        students.map((student) => found[student].className),
      );
    const placed = name ? students.filter((student) => !found[student].className) : [];
    for (const student of students) this.promptedFor.add(student);
    for (const student of placed) found[student].className = name || undefined;
    return new Map(placed.map((student) => [student, name || '']));
  }

  /** `present` has the class that each student is in already. */
  private promptForClass(subject: string, present: (string | undefined)[]): string | undefined {
    const id = idOf(subject);
    const given = this.given(subject);
    const refused = !given && this.prompter.given(id);
    if (present.every(Boolean) && !given && !refused) return undefined;
    const { classes = [], needsClass = false } = this.course ?? {};
    const usual = classes.find(({ name, taught }) => {
      return taught && 2 * present.filter((each) => each === name).length > present.length;
    });
    const prompt = this.choice(id, subject ? `${subject}: which class is this?` : 'Which class is this?');
    if (refused) throw this.refuse(prompt, refused);
    this.prompter.ask({
      ...prompt,
      choices: [...prompt.choices, ...(needsClass ? [] : [{ value: '', label: 'No class' }])],
      assumed: usual?.name ?? (needsClass ? undefined : ''),
      weight: usual ? 'check' : classes.length > 0 || needsClass ? 'needed' : 'optional',
    });
    return given ?? (this.prompter.given(id) === '' ? undefined : usual?.name);
  }

  private resolve(name: string): string {
    const found = this.find(name);
    if (found?.open !== false) return found?.name ?? name;
    const prompt = this.choice(promptId('rename', name), `Which of your classes is ${quote(name)}?`);
    const reply = tidy(this.prompter.ask({ ...prompt, remember: true }) ?? name).slice(0, LONGEST);
    const chosen = this.find(reply);
    if (chosen?.open === false) throw this.refuse({ ...prompt, remember: true }, reply);
    return chosen?.name ?? reply;
  }

  private refuse(prompt: ImportPrompt, name: string) {
    this.prompter.ask(prompt);
    const cause = `The course has a class ${quote(name)} that you do not teach.`;
    return this.prompter.stop(`${cause} Choose another name, or ask an administrator to add you to it.`, [
      prompt.id,
    ]);
  }

  private choice(id: string, text: string): ImportPrompt {
    const open = this.course?.classes.filter((each) => each.open) ?? [];
    const choices = open.map(({ name }) => ({ value: name, label: name }));
    return { id, text, choices, typed: { label: 'A new class', type: 'text' }, weight: 'needed' };
  }

  private find(name: string) {
    const classes = this.course?.classes ?? [];
    const is = (other: string | null) => other?.toLowerCase() === name.toLowerCase();
    return (
      classes.find((each) => each.name === name) ??
      classes.find((each) => is(each.name)) ??
      classes.find((each) => is(each.filedAs))
    );
  }
}
