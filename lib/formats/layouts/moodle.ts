import { wrongReport, type Layout } from '@/lib/formats/layout';
import { Identity } from '@/lib/formats/quiz/identity';
import type { Item } from '@/lib/formats/quiz/item';
import { Quiz } from '@/lib/formats/quiz/quiz';
import { tidy } from '@/lib/formats/tables/cells';
import { cellAt } from '@/lib/formats/tables/table';

const RESPONSE = /^(?:response|réponse|antwort|respuesta|risposta|resposta|antwoord)_(\d+)$/;
const QUESTION = ['question', 'frage', 'pregunta', 'domanda', 'questão', 'vraag'];
const KEY = ['right_answer', 'réponse_correcte', 'richtige_antwort', 'respuesta_correcta', 'risposta_esatta'];
const UNFINISHED = /^(in progress|overdue|never submitted|not yet submitted|not started)$/i;

/** The Responses report: a row per attempt, and per slot `Response N`, perhaps with its question and key. */
export const moodle: Layout = {
  name: 'Moodle Responses',
  kind: 'responses',
  quiz: true,

  recognises(table) {
    if (table.all(/^q\._\d+_?\//).length > 0)
      throw wrongReport(
        table,
        "Moodle's Grades report",
        'Results, Responses, with "question text" and "right answer" ticked',
      );
    return (
      table.all(RESPONSE).length > 0 &&
      table.all(/^(state|status|statut|état|estado|stato|\D+\/\d.*)$/).length > 0
    );
  },

  read(table, course) {
    const slots = table.all(RESPONSE).map((at) => {
      const number = table.columns[at].replace(RESPONSE, '$1');
      const [questionAt, keyAt] = [QUESTION, KEY].map((names) =>
        table.find(...names.map((name) => `${name}_${number}`)),
      );
      return { at, number, questionAt, keyAt };
    });
    const time = table.find(
      'completed',
      'terminé',
      'beendet',
      'finalizado',
      'completato',
      'started_on',
      'started',
    );
    const identity = new Identity(table, [...table.columns.keys()], { time: [time] });
    const state = table.find('state', 'status');
    const quiz = new Quiz(table, course);
    const spellings = new Map<Item, Set<string>>();

    table.readCells((cells, row) => {
      const valueAt = (at: number) => tidy(cellAt(cells, at)).replace(/^-$/, '').replaceAll(' ;', ';');
      // An unfinished attempt's answers may still change, and a later export would then count them twice.
      if (UNFINISHED.test(cellAt(cells, state))) {
        table.leaveOutRow(row, 'the attempt is not finished');
        return;
      }
      quiz.addAttempt(identity.of(cells), row);
      for (const { at, number, questionAt, keyAt } of slots) {
        const cell = valueAt(questionAt).replaceAll(' :', ':');
        // Each student has the options in another order, and a random slot holds other questions.
        const pieces = cell.split(/[:;] /).sort().join('\n');
        const item = cell ? quiz.item(`${pieces}\n${valueAt(keyAt)}`, cell) : quiz.item(number, `Q${number}`);
        if (cell) spellings.set(item, (spellings.get(item) ?? new Set<string>()).add(cell));
        item.addKey(valueAt(keyAt));
        quiz.answer(item, valueAt(at));
      }
    });

    for (const [item, cells] of spellings) separateOptions(item, [...cells]);
    for (const item of quiz.items.filter(({ keys }) => keys.size > 1))
      item.omitted = 'it holds a random question, which cannot be told apart without "question text" ticked';
    if (slots[0].questionAt < 0 || slots[0].keyAt < 0) {
      const advice =
        'Tick "question text" and "right answer" in the report to get wording and keys, and to keep random questions apart';
      course.notices.push(`${table.file.name}: ${advice}.`);
    }
    quiz.finish(/; /);
  },
};

/** The cell is `stem: option; option`, and stem and options may hold colons of their own. */
function separateOptions(item: Item, cells: string[]) {
  const [cell] = cells;
  const known = item.values.flatMap((value) => value.split('; '));
  const splits = [...cell.matchAll(/: /g)]
    .map(({ index }) => ({ stem: cell.slice(0, index), options: cell.slice(index + 2).split('; ') }))
    .filter(
      ({ stem, options }) => options.length > 1 && cells.every((other) => other.startsWith(`${stem}: `)),
    );
  const split = splits.findLast(({ options }) => known.every((value) => options.includes(value)));
  item.title = (split ?? splits.at(-1))?.stem ?? cell;
  // An answer that the list holds whole may be one option with a semicolon in it.
  if (
    split &&
    !item.values.some((value) => value.includes('; ') && cells.every((other) => other.includes(value)))
  )
    item.options = [...new Set(split.options.map(tidy))].filter(Boolean);
}
