import { group, min } from 'd3-array';
import type { StudentIdentity } from '@/lib/data/importing';
import type { AnswerSpelling } from '@/lib/formats/matching/answer-spellings';
import { areNear, calledOf, plainName } from '@/lib/formats/matching/student-match';
import { promptId, shortHash } from '@/lib/formats/prompt-ids';
import { possibleTimes } from '@/lib/formats/tables/dates';
import { count, quote, rowNumbers } from '@/lib/formats/wording';
import type { Attempt, QuizSource } from './source';

interface Sitting {
  attempt: Attempt;
  student: number;
  className?: string;
  /** How many earlier attempts in this file have the same student and time. */
  earlier: number;
}

type SpellingsIn = (attempt: Attempt) => AnswerSpelling[];

/** Finds each attempt's student and class. */
export function placeRespondents(quiz: QuizSource, attempts: Attempt[], spellingsIn: SpellingsIn): Sitting[] {
  const { course, table } = quiz;
  nameTheAnonymous(quiz, attempts, spellingsIn);
  const groups = [...group(attempts, identityOf).values()].flatMap((rows) => split(quiz, rows));
  const given = course.classes.given(table.file.name);
  const filed = groups.map((rows) => {
    const cell = rows.findLast(({ className }) => className)?.className;
    return cell && course.classes.called(cell);
  });
  const students = course.people.identify(
    groups.map(([{ person }], i) => ({ person: person as StudentIdentity, className: filed[i] ?? given })),
  );
  const placed = course.classes.place(
    table.file.name,
    students.filter((_, i) => !filed[i]),
  );
  return groups.flatMap((rows, i) =>
    rows.map((attempt, n) => ({
      attempt,
      student: students[i],
      className: filed[i] ?? placed.get(students[i]),
      earlier: rows.slice(0, n).filter((other) => other.time === attempt.time && isOther(other, attempt))
        .length,
    })),
  );

  /** Whether two rows are different attempts, and not one row pasted twice. */
  function isOther(a: Attempt, b: Attempt) {
    return a.attempt !== b.attempt || signatureOf(spellingsIn(a)) !== signatureOf(spellingsIn(b));
  }
}

function identityOf({ person, seat }: Attempt): string {
  return JSON.stringify([person?.ids[0] ?? plainName(person?.name ?? ''), seat]);
}

/** Splits the rows of one id or name into the students that they belong to. */
function split(quiz: QuizSource, rows: Attempt[]): Attempt[][] {
  const { course, table } = quiz;
  if (rows.length === 1) return [rows];
  const [person, ...others] = rows.map((row) => row.person as StudentIdentity);
  if (person.ids.length > 0) {
    // A bubbled id can be wrong, or left at its default.
    const isTheirs = ({ person: other }: Attempt) =>
      !person.name || !other?.name || areNear(person.name, other.name);
    const strangers = rows.filter((row) => !isTheirs(row));
    return [rows.filter(isTheirs), ...(strangers.length > 0 ? split(quiz, strangers) : [])];
  }
  const byClass = [...group(rows, ({ className }) => className.toLowerCase()).values()];
  if (byClass.length > 1) return byClass.flatMap((each) => split(quiz, each));
  const numbered = rows.some(({ attempt }) => attempt > 1);
  const reply = course.prompter.ask({
    id: `twice:${shortHash(table.file.name, person, rows[0].className)}`,
    text: `${table.file.name}: ${quote(calledOf(person))} is in ${rowNumbers(rows.map(({ row }) => row))}. Is that one student?`,
    choices: [
      { value: 'one', label: `One student, with ${others.length + 1} attempts` },
      { value: 'several', label: `${others.length + 1} students of one name` },
    ],
    assumed: numbered || rows[0].time ? 'one' : 'several',
    weight: numbered ? 'optional' : 'needed',
  });
  if (reply === 'one') return [rows];
  return rows.map((row, i) => [
    { ...row, person: i === 0 ? person : { name: `${calledOf(person)} (${i + 1})`, ids: [] } },
  ]);
}

/** Names each anonymous row by a hash of its answers and time, so that a later export gives it the same name. */
function nameTheAnonymous({ course, table }: QuizSource, attempts: Attempt[], spellingsIn: SpellingsIn) {
  const anonymous = attempts.filter(({ person }) => !person);
  const seen = new Map<string, number>();
  for (const attempt of anonymous) {
    const minute = Math.floor(Math.min(...possibleTimes(attempt.time)) / 60_000);
    const hash = shortHash(signatureOf(spellingsIn(attempt)), minute);
    const nth = seen.get(hash) ?? 0;
    seen.set(hash, nth + 1);
    attempt.person = { ids: [`id:Anonymous ${shortHash(hash, nth)}`] };
  }
  if (anonymous.length > 0) {
    const rows = count(anonymous.length, 'row names', 'rows name');
    course.notices.push(`${table.file.name}: ${rows} no student. Each is kept as a student of its own.`);
  }
}

function signatureOf(spellings: AnswerSpelling[]): string {
  const parts = spellings.map(({ question, meaning }) => [
    question.id,
    typeof meaning === 'object' ? meaning.name : meaning,
  ]);
  return shortHash(parts.sort());
}

/** By student and question, the attempts without a time that earlier files gave. */
const undated = () => new Map<string, string[]>();

/** Without times, a second file of one quiz may be a later export of it, or a retake. */
export function withoutRepeats(
  { course, table }: QuizSource,
  sittings: Sitting[],
  spellingsIn: SpellingsIn,
): Sitting[] {
  const earlier = course.between(undated);
  const described = sittings
    .filter(({ attempt }) => !attempt.time)
    .map((sitting) => {
      const spellings = spellingsIn(sitting.attempt);
      const first = min(spellings, ({ question }) => question.index) ?? Infinity;
      return { sitting, key: `${sitting.student} ${first}`, signature: signatureOf(spellings) };
    });
  const left = new Map(described.map(({ key }) => [key, [...(earlier.get(key) ?? [])]]));
  const repeats = described.flatMap((each) => {
    const held = left.get(each.key)?.shift();
    return held ? { ...each, same: held === each.signature } : [];
  });
  const changed = repeats.filter(({ same }) => !same).length;
  const reply =
    repeats.length > 0 &&
    course.prompter.ask({
      id: promptId('sitting', table.file.name),
      text: `${table.file.name}: another file has this quiz for ${count(repeats.length, 'student')}, and the answers of ${changed || 'none'} differ. Is it the same sitting?`,
      choices: [
        { value: 'same', label: 'The same sitting, exported again' },
        { value: 'new', label: 'A new sitting' },
      ],
      assumed: 2 * changed < repeats.length ? 'same' : 'new',
      weight: changed > 0 ? 'needed' : 'check',
    });
  const dropped = new Set(reply === 'same' ? repeats.map(({ sitting }) => sitting) : []);
  for (const { attempt } of dropped) table.leaveOutRow(attempt.row, 'another file has this sitting');
  for (const { sitting, key, signature } of described)
    if (!dropped.has(sitting)) earlier.set(key, [...(earlier.get(key) ?? []), signature]);
  return sittings.filter((sitting) => !dropped.has(sitting));
}
