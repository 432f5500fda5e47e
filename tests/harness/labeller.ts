import Papa from 'papaparse';
import { wrongOptions, locate, type Bank } from '@/lib/data/dataset';
import { readBank, placeOf } from '@/lib/store/course/bank';
import type { Visitor } from './visitor';

/** As the version that a label was chosen on, it conflicts with nobody's. */
const LATEST = 2 ** 31 - 1;
const NAMES = 7;

/** Gives labels, never the same one twice, and remembers those that were acknowledged. */
export class Labeller {
  readonly acknowledged: string[] = [];
  private readonly options: number[];
  private tried = 0;

  private constructor(
    private readonly courseId: string,
    private readonly bank: Bank,
  ) {
    this.options = wrongOptions(bank);
  }

  static async of(id: string): Promise<Labeller> {
    return new Labeller(id, await readBank(id));
  }

  async label(expert: Visitor): Promise<void> {
    const { courseId, bank, options } = this;
    const turn = this.tried++;
    const [number, round] = [options[turn % options.length], Math.floor(turn / options.length)];
    const to = `Error ${round * NAMES + (turn % NAMES)}`;
    const decision = { kind: 'move', to, options: [placeOf(bank, number)] };
    await expert.act(`/courses/${courseId}/review`, 'saveDecision', courseId, decision, LATEST);
    const { question, option } = locate(bank, number);
    this.acknowledged.push([question.id, option.name, to].join());
  }

  /** Those that were acknowledged and that the download lacks. */
  async lost(reader: Visitor): Promise<string[]> {
    const csv = await reader.page(`/courses/${this.courseId}/downloads/labels.csv`);
    const stored = new Set(Papa.parse<string[]>(csv).data.map((row) => row.slice(0, 3).join()));
    return this.acknowledged.filter((label) => !stored.has(label));
  }
}
