import type { Layout } from '@/lib/formats/layout';
import { shortHash } from '@/lib/formats/prompt-ids';
import type { Table } from '@/lib/formats/tables/table';
import { examples } from '@/lib/formats/wording';
import { readGrid } from './grid';
import { readResponseRows } from './responses';

/** The columns of responses.csv: what each holds, and its other usual headings without their spaces. */
const ROLES = {
  student: [
    'names the student',
    /^(student|user|pupil|learner|person|respondent|examinee|participant)(id|name)?$|^email$/,
  ],
  question: ['names the question', /^(question|item|problem)(id|name|number)?$|^qid$/],
  option: [
    'has the option chosen',
    /^(student|user|selected|chosen)?(option|answer|response|choice)(value|chosen|given)?$/,
  ],
  correct: ['says whether it was right', /^(is)?correct$/],
  correct_option: ['has the right option', /^(correct|right)(option|answer|response|choice)$|^(answer)?key$/],
  timestamp: ['has the time', /^(timestamp|date|datetime|dateanswered|answeredat|submitted(at)?)$/],
  order: ['has the order', /^(order|orderid|sequence)$/],
  class: ['has the class', /^(class|section|group)(id|name)?$/],
  subjects: ['has the subjects', /^(subject|skill|topic)(s|name)?$/],
} as const;

type Role = keyof typeof ROLES;
const roles = Object.keys(ROLES) as Role[];

/** Guesses a role's column, or -1 if none or several fit. A column with the role's own name, or an id, wins. */
function guess({ columns }: Table, role: Role): number {
  const fitting = [...columns.keys()].filter((at) => ROLES[role][1].test(columns[at].replaceAll('_', '')));
  const preferred =
    fitting.find((at) => columns[at] === role) ?? fitting.find((at) => columns[at].endsWith('id'));
  return preferred ?? (fitting.length === 1 ? fitting[0] : -1);
}

const isEnough = (places: Record<Role, number>) =>
  Math.min(places.student, places.question, Math.max(places.option, places.correct)) >= 0;

const placesBy = (find: (role: Role) => number) =>
  Object.fromEntries(roles.map((role) => [role, find(role)])) as Record<Role, number>;

/** A row per response, under other headings than ours. */
export const longTable: Layout = {
  name: 'Long table',
  kind: 'responses',
  recognises: (table) => isEnough(placesBy((role) => guess(table, role))),

  read(table, course) {
    table.rename(placesBy((role) => guess(table, role)));
    readResponseRows(table, course);
  },
};

const EACH = 'each';

/** For a table that nothing recognises: the user says what its columns are. */
export const mapped: Layout = {
  name: 'Columns that you named',
  kind: 'responses',
  recognises: () => true,

  read(table, course) {
    const subject = shortHash(table.columns);
    const [first = []] = table.sample();
    const columns = table.header.map((heading, at) => ({
      value: `#${at + 1}`,
      label: heading || `Column ${at + 1}`,
      example: first.at(at)?.slice(0, 40),
    }));
    const replies = roles.map((role) => {
      const isNeeded = role === 'student' || role === 'question';
      const guessed = guess(table, role);
      return course.prompter.ask({
        id: `${role}-column:${subject}`,
        text: `${table.file.name}: which column ${ROLES[role][0]}?`,
        choices: [
          ...columns,
          ...(role === 'question'
            ? [{ value: EACH, label: 'None: each question has a column of its own' }]
            : []),
          ...(isNeeded ? [] : [{ value: '', label: 'None' }]),
        ],
        assumed: guessed >= 0 ? `#${guessed + 1}` : isNeeded ? undefined : '',
        weight: 'optional',
        remember: true,
      });
    });
    const places = placesBy((role) => (Number(replies[roles.indexOf(role)]?.slice(1)) || 0) - 1);
    const used = Object.values(places).filter((at) => at >= 0);
    if (replies[1] === EACH && places.student >= 0) readGrid(table, course, places.student);
    else if (isEnough(places) && new Set(used).size === used.length) {
      table.rename(places);
      readResponseRows(table, course);
    } else {
      const cause = `the columns ${examples(table.header, 8)} fit no known layout. Say which names the student, which the question and which has the option chosen, each a different one.`;
      throw course.prompter.stop(
        table.fault(cause).message,
        roles.slice(0, 3).map((role) => `${role}-column:${subject}`),
      );
    }
  },
};
