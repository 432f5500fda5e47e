import { NONE } from '@/lib/data/dataset';
import type { Random } from '@/lib/data/random';
import { drawSubjectEffects, type SchoolClass } from './school-class';
import type { SimulationSettings } from './settings';
import type { SimulatedItem, Syllabus } from './syllabus';

/** How often a stem's later answer is simply carried on from the first. */
const FOLLOWS = 0.7;
/** A badly taught class loses this much ability on the quiz, and its drift option gains these log-odds. */
const BAD_TEACHING = { ability: 0.8, drift: 1.5 };
/** How often a student who has a favourite letter, and does not know the answer, falls back on it. */
const FALLS_BACK = 0.6;

export interface Holding {
  holds: boolean;
  /** Questions met that offered the error. */
  opportunities: number;
}

/** One simulated student: an ability, and errors that are held until they are shed. */
export class Learner {
  readonly ability: number;
  readonly favourite: number;
  /** By error, for those that the student has been offered. */
  readonly holdings = new Map<number, Holding>();
  private readonly strength: (subject: number) => number;

  constructor(
    private readonly syllabus: Syllabus,
    private readonly schoolClass: SchoolClass,
    settings: SimulationSettings,
    private readonly random: Random,
  ) {
    this.ability = random.normal();
    this.favourite = random.uniform() < settings.favouriteLetters ? random.below(4) : NONE;
    this.strength = drawSubjectEffects(settings.subjectStrengths, random);
  }

  /** `carried` is the option that follows from their answer to the stem's first question. */
  answer(item: SimulatedItem, drift?: number, carried?: number): number {
    const ability = this.ability + this.strength(item.subject) + this.schoolClass.teaching(item.subject);
    const misled = this.meetErrors(item, ability);
    if (carried !== undefined && this.random.uniform() < FOLLOWS) return carried;
    return misled === NONE ? this.choose(item, ability, drift) : misled;
  }

  /** The option that a held error leads to this time, or NONE. */
  private meetErrors(item: SimulatedItem, ability: number): number {
    const { random } = this;
    let misled = NONE;
    let pulls = 0;
    item.error.forEach((error, position) => {
      if (error === NONE || item.error.indexOf(error) < position) return;
      const { prevalence, strength, shedding } = this.syllabus.errors[error];
      let holding = this.holdings.get(error);
      if (!holding) {
        holding = { holds: random.uniform() < 1 / (1 + Math.exp(ability - prevalence)), opportunities: 0 };
        this.holdings.set(error, holding);
      }
      holding.opportunities++;
      if (!holding.holds) return;
      // Where the student acts on several errors at once, each is equally likely to decide the answer.
      if (random.uniform() < strength && random.below(++pulls) === 0) {
        misled = random.weighted(item.error.map((other) => +(other === error)));
      }
      holding.holds = random.uniform() >= shedding;
    });
    return misled;
  }

  private choose({ bias, slope, question }: SimulatedItem, ability: number, drift?: number): number {
    const level = drift === undefined ? ability : ability - BAD_TEACHING.ability;
    const weights = bias.map((b, o) =>
      Math.exp(b + slope[o] * level + (o === drift ? BAD_TEACHING.drift : 0)),
    );
    const choice = this.random.weighted(weights);
    const fallsBack =
      this.favourite !== NONE && choice !== question.key && this.random.uniform() < FALLS_BACK;
    return fallsBack ? this.favourite : choice;
  }
}
