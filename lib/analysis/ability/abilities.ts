import type { AbilityModel } from '@/lib/data/analysis';
import { MAX_OPTIONS, NONE, type Dataset } from '@/lib/data/dataset';
import type { Unevenness } from '@/lib/data/fit';
import { Groups } from '@/lib/data/groups';
import type { Steps } from '@/lib/data/steps';
import { narrowestSubjects } from '@/lib/data/subjects';
import { AbilityPosterior } from './ability-posterior';
import { optionProbabilities } from './option-probabilities';

/** More responses than this no longer change the two variances. */
const FITTED_RESPONSES = 500_000;

/**
 * A student's ability at each response: their own, shifted by how their class and they themselves do in the
 * question's subject. It is worked out for one class at a time, when that is first asked for.
 */
export class Abilities {
  readonly unevenness: Unevenness;
  /** Per student, their ability over all subjects. */
  private readonly overall: Float32Array;
  /** Per response, the ability in its subject. */
  private readonly local: Float32Array;
  private readonly estimated: Uint8Array;
  private readonly posterior: AbilityPosterior;
  private readonly classes: Groups;
  /** Per question. */
  private readonly subjectOf: Int32Array;
  private readonly keys: Int32Array;
  private readonly subjects: number;

  constructor(
    readonly data: Dataset,
    readonly model: AbilityModel,
    unevenness?: Unevenness,
  ) {
    this.overall = new Float32Array(data.students.length);
    this.local = new Float32Array(data.answer.length);
    this.estimated = new Uint8Array(data.students.length);
    this.posterior = new AbilityPosterior(data, model);
    this.classes = new Groups(data.classOf, data.classes.length);
    this.subjectOf = narrowestSubjects(data);
    this.subjects = this.subjectOf.reduce((most, subject) => Math.max(most, subject + 1), 0);
    this.keys = Int32Array.from(data.questions, ({ key }) => key);
    const every = Math.max(1, Math.ceil(data.answer.length / FITTED_RESPONSES));
    const isSampled = (student: number) =>
      (this.classOf(student) === NONE ? student : this.classOf(student)) % every === 0;
    this.unevenness = unevenness ?? this.estimate([...data.students.keys()].filter(isSampled));
  }

  /** Over all subjects. */
  of(student: number): number {
    this.require(student);
    return this.overall[student];
  }

  /** Writes the probability of each option of a student's response into `into`. */
  predict(student: number, row: number, into: Float64Array): void {
    this.require(student);
    optionProbabilities(this.data, this.model, this.data.question[row], this.local[row], into);
  }

  *settleAll(): Steps {
    for (let student = 0; student < this.estimated.length; student++) {
      this.require(student);
      yield;
    }
  }

  /** A course's only class gets no shift: its results by subject are already in the questions' difficulties. */
  private classOf(student: number): number {
    return this.data.classes.length > 1 ? this.data.classOf[student] : NONE;
  }

  private require(student: number): void {
    if (this.estimated[student]) return;
    const own = this.classOf(student);
    this.estimate(own === NONE ? [student] : [...this.classes.of(own)], this.unevenness);
  }

  /**
   * Estimates the abilities of whole classes. Without `known`, it also estimates from them how ability varies by
   * subject.
   */
  private estimate(students: number[], known?: Unevenness): Unevenness {
    const { historyStart } = this.data;
    for (const s of students) {
      this.overall[s] = this.posterior.mean(this.posterior.of(s));
      this.local.fill(this.overall[s], historyStart[s], historyStart[s + 1]);
      this.estimated[s] = 1;
    }
    const classes = [...new Set(students.map((s) => this.classOf(s)))].filter((own) => own !== NONE);
    const [together, alone] = [classes.map((own) => [...this.classes.of(own)]), students.map((s) => [s])];
    return { classes: this.shift(together, known?.classes), students: this.shift(alone, known?.students) };
  }

  /**
   * Moves abilities by each unit's (class's or student's) results in each subject, leaving out the response
   * itself. Returns the variance of the shifts, which is 0 where units differ no more than by chance.
   */
  private shift(units: number[][], known?: number): number {
    if (known === 0) return 0;
    const { data, model, local, subjectOf, keys } = this;
    const { historyStart, optionStart, question, answer } = data;
    const size = units.flat().reduce((sum, s) => sum + historyStart[s + 1] - historyStart[s], 0);
    // Per response: its score and Fisher information, later replaced by their sums over the unit's other responses in
    // the subject.
    const [score, information] = [new Float32Array(size), new Float32Array(size)];
    const rows = new Int32Array(size);
    const [unitScore, unitInformation] = [new Float64Array(this.subjects), new Float64Array(this.subjects)];
    const probabilities = new Float64Array(MAX_OPTIONS);
    let [covariance, weight, end] = [0, 0, 0];

    for (const unit of units) {
      const start = end;
      for (const s of unit)
        for (let row = historyStart[s]; row < historyStart[s + 1]; row++) rows[end++] = row;
      for (let i = start; i < end; i++) {
        const q = question[rows[i]];
        if (keys[q] === NONE || answer[rows[i]] < 0) continue;
        optionProbabilities(data, model, q, local[rows[i]], probabilities);
        const p = probabilities[keys[q]];
        const slope = model.slope[optionStart[q] + keys[q]];
        score[i] = slope * (Number(answer[rows[i]] === keys[q]) - p);
        information[i] = slope * slope * p * (1 - p);
        unitScore[subjectOf[q]] += score[i];
        unitInformation[subjectOf[q]] += information[i];
      }
      for (let i = start; i < end; i++) {
        const otherScore = unitScore[subjectOf[question[rows[i]]]] - score[i];
        const otherInformation = unitInformation[subjectOf[question[rows[i]]]] - information[i];
        covariance += (score[i] * otherScore) / (1 + otherInformation);
        weight += (information[i] * otherInformation) / (1 + otherInformation);
        score[i] = otherScore;
        information[i] = otherInformation;
      }
      for (let i = start; i < end; i++)
        unitScore[subjectOf[question[rows[i]]]] = unitInformation[subjectOf[question[rows[i]]]] = 0;
    }
    const variance = known ?? (covariance > 0 ? Math.min(1, covariance / weight) : 0);
    for (let i = 0; i < size; i++) local[rows[i]] += (variance * score[i]) / (variance * information[i] + 1);
    return variance;
  }
}
