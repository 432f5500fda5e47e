import type { AbilityModel } from '@/lib/data/analysis';
import { MAX_OPTIONS, NONE, type Dataset } from '@/lib/data/dataset';
import { Groups, ownersOf } from '@/lib/data/groups';
import { narrowestSubjects } from '@/lib/data/subjects';
import { estimateAbilities, optionProbabilities } from './ability';

/**
 * What ability alone predicts for every response: the yardstick that an error must beat. Ability here
 * is the student's own, shifted by how their class and they themselves do in the question's subject.
 */
export class Expectation {
  /** Per student. */
  readonly ability: Float32Array;
  /** Per response. */
  readonly student: Int32Array;
  /** Per question, the responses that chose an option. */
  readonly rows: Groups;
  /** The probability of position `i` in response `row` is at `row * stride + i`. */
  readonly probability: Float32Array;
  readonly stride: number;

  constructor(
    readonly data: Dataset,
    readonly model: AbilityModel,
  ) {
    this.ability = estimateAbilities(data, model);
    this.student = ownersOf(data.historyStart);
    this.rows = new Groups(
      data.question.map((q, row) => (data.answer[row] >= 0 ? q : NONE)),
      data.questions.length,
    );
    this.stride = data.questions.reduce((most, { options }) => Math.max(most, options.length), 0);
    this.probability = new Float32Array(data.answer.length * this.stride);

    const subjectOf = narrowestSubjects(data);
    const bySubject = new Groups(data.question.map((q) => subjectOf[q]));
    const local = Float32Array.from(this.student, (s) => this.ability[s]);
    this.predict(local);
    if (data.classes.length > 1) this.shift(local, bySubject, data.classOf);
    this.shift(local, bySubject, Int32Array.from(data.students.keys()));
  }

  /** The probability of the option that was chosen in a response. */
  ofChosen(row: number): number {
    return this.probability[row * this.stride + this.data.answer[row]];
  }

  private predict(abilities: Float32Array): void {
    const { data, stride, probability } = this;
    const scratch = new Float64Array(MAX_OPTIONS);
    for (let row = 0; row < abilities.length; row++) {
      const q = data.question[row];
      optionProbabilities(data, this.model, q, abilities[row], scratch);
      for (let i = data.optionStart[q + 1] - data.optionStart[q] - 1; i >= 0; i--)
        probability[row * stride + i] = scratch[i];
    }
  }

  /**
   * Moves abilities by each unit's (class's or student's) results in each subject, leaving out the response
   * itself. The course says how far: where units differ no more than by chance, nothing moves.
   */
  private shift(abilities: Float32Array, bySubject: Groups, unitOf: Int32Array): void {
    const { data, model, stride } = this;
    const [surplus, information] = [new Float32Array(abilities.length), new Float32Array(abilities.length)];
    for (let row = 0; row < abilities.length; row++) {
      const { key } = data.questions[data.question[row]];
      if (key === NONE || data.answer[row] < 0) continue;
      const p = this.probability[row * stride + key];
      const slope = model.slope[data.optionStart[data.question[row]] + key];
      surplus[row] = slope * (Number(data.answer[row] === key) - p);
      information[row] = slope * slope * p * (1 - p);
    }
    const [unitSurplus, unitInformation] = [new Float64Array(unitOf.length), new Float64Array(unitOf.length)];
    const forEachRow = (visit: (row: number, otherSurplus: number, otherInformation: number) => void) => {
      for (let subject = 0; subject < bySubject.count; subject++) {
        const rows = bySubject.of(subject).filter((row) => unitOf[this.student[row]] !== NONE);
        for (const row of rows) {
          unitSurplus[unitOf[this.student[row]]] += surplus[row];
          unitInformation[unitOf[this.student[row]]] += information[row];
        }
        for (const row of rows) {
          const unit = unitOf[this.student[row]];
          visit(row, unitSurplus[unit] - surplus[row], unitInformation[unit] - information[row]);
        }
        for (const row of rows)
          unitSurplus[unitOf[this.student[row]]] = unitInformation[unitOf[this.student[row]]] = 0;
      }
    };
    let [covariance, weight] = [0, 0];
    forEachRow((row, otherSurplus, otherInformation) => {
      covariance += (surplus[row] * otherSurplus) / (1 + otherInformation);
      weight += (information[row] * otherInformation) / (1 + otherInformation);
    });
    if (covariance <= 0) return;
    const precision = Math.max(1, weight / covariance);
    forEachRow(
      (row, otherSurplus, otherInformation) =>
        (abilities[row] += otherSurplus / (otherInformation + precision)),
    );
    this.predict(abilities);
  }
}
