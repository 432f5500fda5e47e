import { once } from 'node:events';
import { BLANK, MARKED_RIGHT, MARKED_WRONG, NONE, SEVERAL_MARKS, wrongOptions } from '@/lib/data/dataset';
import type { Replies } from '@/lib/data/import-prompts';
import type { Course } from '@/lib/formats/read-course';
import { timestampOf } from '@/lib/formats/tables/dates';
import { count } from '@/lib/formats/wording';
import { responsesCsv } from '@/lib/formats/writers/write';
import { readInputs } from './inputs';

export interface InspectOptions {
  responses?: boolean;
  answer?: Replies;
}

export async function inspect(files: string[], options: InspectOptions) {
  const course = await readInputs(files, options.answer);
  for (const piece of options.responses ? responsesCsv(course.data) : [summary(course)]) {
    if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
  }
}

function summary({ data, labels, files }: Course): string {
  const answers = (code: number) => data.answer.reduce((sum, answer) => sum + +(answer === code), 0);
  const figures = {
    Students: data.students.length,
    Classes: data.classes.length,
    Questions: data.questions.length,
    '  with a key': data.questions.filter(({ key }) => key !== NONE).length,
    '  with text': data.questions.filter(({ text }) => text).length,
    Subjects: new Set(data.questions.flatMap(({ subjects }) => subjects)).size,
    'Wrong options': wrongOptions(data).length,
    Responses: data.answer.length,
    '  blank': answers(BLANK),
    '  several marks': answers(SEVERAL_MARKS),
    '  correctness only': answers(MARKED_RIGHT) + answers(MARKED_WRONG),
    Labels: labels.length,
    Misconceptions: new Set(labels.map(({ misconception }) => misconception)).size,
  };
  const lines = [
    ...files.map(({ name, kind, layout, rows }) => `${name}: ${kind}, ${count(rows, 'row')} (${layout})`),
    '',
    ...Object.entries(figures).map(([name, figure]) => name.padEnd(20) + String(figure).padStart(9)),
  ];
  if (data.time) {
    const first = data.time.reduce((least, time) => (time < least ? time : least), Infinity);
    const last = data.time.reduce((most, time) => (time > most ? time : most), -Infinity);
    lines.push('', `From ${timestampOf(first)} to ${timestampOf(last)}`);
  }
  return `${lines.join('\n')}\n`;
}
