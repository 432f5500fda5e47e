import type { Dataset } from '@/lib/data/dataset';

export interface StudentRecord {
  id: number;
  name: string;
  pseudonym: string;
  classId: number | null;
}

/** Some students' responses, in the order of their ids. */
export interface Histories extends Pick<Dataset, 'historyStart' | 'question' | 'answer' | 'time'> {
  students: StudentRecord[];
  /** Per response: when its upload began. Absent if one upload gave them all. */
  uploaded?: Float64Array;
}
