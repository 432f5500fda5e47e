import fs from 'node:fs';
import path from 'node:path';
import type { Dataset } from '@/lib/data/dataset';
import type { Label } from '@/lib/data/guidance';
import { readCourse, readReference } from '@/lib/formats/read-course';

export interface LabelledCourse {
  data: Dataset;
  labels: Label[];
}

/** Loads a course of the data folder by its name there. */
export type Courses = (name: string) => LabelledCourse;

/** A folder's responses.csv, questions.csv and labels.csv, of which only the questions must be there. */
export function loadCourse(folder: string): LabelledCourse {
  const read = (...names: string[]) =>
    names
      .filter((name) => name === 'questions.csv' || fs.existsSync(path.join(folder, name)))
      .map((name) => ({ name, bytes: fs.readFileSync(path.join(folder, name)) }));
  const { data } = readCourse(read('questions.csv', 'responses.csv'));
  return { data, labels: read('labels.csv').flatMap((file) => readReference(file, data).labels) };
}
