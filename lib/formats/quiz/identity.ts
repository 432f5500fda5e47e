import type { StudentIdentity } from '@/lib/data/importing';
import { tidy } from '@/lib/formats/tables/cells';
import { cellAt, type Table } from '@/lib/formats/tables/table';

const LEAD_IN = String.raw`^(?:(?:what(?:'s|’s| is)|(?:please )?(?:enter|type|write|select|choose)) )?(?:your |student'?s? |pupil |learner )?`;
const heading = (words: string) => new RegExp(`${LEAD_IN}(?:${words})(?: ?\\(.*\\))?[ :?*.]*$`, 'i');

/** The columns that say who answered and when, by their usual headings. */
const ROLES = {
  email: heading('e ?mail(?: address| adresse)?|adresse (?:e ?)?mail|courriel|correo(?: electrónico)?'),
  id: heading(
    '(?:sis |custom |external |zipgrade |user )?id(?: number)?|(?:sis|student|custom|external|zipgrade|user)id|user ?name|login|(?<=(?:student|pupil) )(?:number|no)|roll(?: number| no)?|candidate(?: number| no)?',
  ),
  first: heading('first ?name|given name|forename|prénom|vorname|voornaam'),
  last: heading('last ?name|surname|family name|nachname|cognome|apellidos?|achternaam|nom de famille'),
  name: heading(
    '(?:full ?)?name|first and last name|student|pupil|learner|participant|respondent|player|nom(?: et prénom| complet)?|nome(?: e cognome| completo)?|cognome e nome|nombre(?: completo| y apellidos?)?|naam|élève|schüler(?:in)?',
  ),
  class: heading(
    '(?:quiz ?)?class(?:e|room| name| period)?|section(?:s| ?names?)?|group|period|form|klasse|klas|clase|turma',
  ),
  time: heading('time ?stamp|date(?: taken)?|submitted|completed|completion time'),
  attempt: heading('attempt(?: number)?'),
  version: heading('(?:key |test |exam )?version|test form'),
};

type Role = keyof typeof ROLES;

export interface Respondent {
  /** Absent where the quiz was anonymous. */
  person?: StudentIdentity;
  className: string;
  time: string;
  attempt: number;
  version: string;
}

const NOBODY = /^(-+|anonymous|anonyme|anonimo|anonym)$/i;

/** Reads who sat a quiz from the cells of their row. */
export class Identity {
  private readonly places: Record<Role, number[]>;

  /** Searches `among` these columns. `fixed` gives the columns that the layout already knows. */
  constructor(
    table: Table,
    among: number[],
    fixed: Partial<Record<Role, number[]>> = {},
    /** The column of an id that means nothing outside the tool. */
    private readonly own?: { tool: string; at: number },
  ) {
    const taken = [...Object.values(fixed).flat(), own?.at];
    const roleOf = (at: number) =>
      Object.entries(ROLES).find(([, pattern]) => pattern.test(table.columns[at].replaceAll('_', ' ')))?.[0];
    const free = among.filter((at) => !taken.includes(at));
    const found = Object.keys(ROLES).map((role) => [role, free.filter((at) => roleOf(at) === role)]);
    this.places = { ...(Object.fromEntries(found) as Record<Role, number[]>), ...fixed };
  }

  get columns(): number[] {
    return Object.values(this.places).flat();
  }

  get namesAnyone(): boolean {
    const { email, id, first, last, name } = this.places;
    return [email, id, first, last, name].flat().length > 0;
  }

  useForNames(at: number) {
    this.places.name = [at];
  }

  of(cells: string[]): Respondent {
    const all = (role: Role) =>
      this.places[role].map((at) => tidy(cellAt(cells, at))).filter((cell) => cell && !NOBODY.test(cell));
    const one = (role: Role) => all(role).at(0) ?? '';
    const [first, last, whole] = [one('first'), one('last'), one('name')];
    // Beside one part of a name, "Nom" or "Name" is the other part, unless it holds both.
    const isWhole = !(first && last) && whole.includes(first || last);
    const written = isWhole ? whole : `${first || whole} ${last || whole}`.trim();
    const isId = /^\S*[\d@]\S*$/.test(written) && all('id').length + all('email').length === 0;
    const ownId = cellAt(cells, this.own?.at ?? -1);
    const ids = [...all('id'), ...all('email'), ...(isId ? [written] : [])]
      .map((id) => (id.includes('@') ? `email:${id.toLowerCase()}` : `id:${id}`))
      .concat(this.own && ownId ? `${this.own.tool}:${ownId}` : []);
    const person = { ...(written && !isId && { name: written }), ids: [...new Set(ids)] };
    return {
      person: person.name || ids.length > 0 ? person : undefined,
      className: one('class'),
      time: one('time'),
      attempt: Number(one('attempt')) || 0,
      version: one('version'),
    };
  }
}
