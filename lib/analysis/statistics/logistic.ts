export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logit(probability: number): number {
  return Math.log(probability / (1 - probability));
}

/** One step of Newton's method for a coefficient of a logistic regression with a normal prior. */
export class NewtonStep {
  private slope: number;
  private curvature: number;

  constructor(
    private readonly value: number,
    priorMean: number,
    priorPrecision: number,
  ) {
    this.slope = (priorMean - value) * priorPrecision;
    this.curvature = priorPrecision;
  }

  observe(outcome: number, expected: number, feature: number, weight = 1): void {
    this.slope += weight * (outcome - expected) * feature;
    this.curvature += weight * expected * (1 - expected) * feature * feature;
  }

  get next(): number {
    return this.value + this.slope / this.curvature;
  }
}

export interface NormalPrior {
  mean: number;
  variance: number;
}

/** One step of Newton's method for the intercept and the slope of a logistic regression together. */
export class JointNewtonStep {
  /** The log posterior's gradient, and its negated 2 × 2 Hessian. */
  private readonly gradient: { intercept: number; slope: number };
  private readonly information: { intercept: number; cross: number; slope: number };

  constructor(intercept: number, slope: number, interceptPrior: NormalPrior, slopePrior: NormalPrior) {
    this.gradient = {
      intercept: (interceptPrior.mean - intercept) / interceptPrior.variance,
      slope: (slopePrior.mean - slope) / slopePrior.variance,
    };
    this.information = { intercept: 1 / interceptPrior.variance, cross: 0, slope: 1 / slopePrior.variance };
  }

  /** Adds the trials made at `x`, where the present coefficients give a success the probability `p`. */
  observe(successes: number, trials: number, p: number, x: number): void {
    const [residual, weight] = [successes - trials * p, trials * p * (1 - p)];
    this.gradient.intercept += residual;
    this.gradient.slope += residual * x;
    this.information.intercept += weight;
    this.information.cross += weight * x;
    this.information.slope += weight * x * x;
  }

  /** The change in each coefficient, its posterior variance, and the squared Newton decrement (0 at the optimum). */
  solve() {
    const { gradient, information } = this;
    const determinant = information.intercept * information.slope - information.cross * information.cross;
    const intercept =
      (information.slope * gradient.intercept - information.cross * gradient.slope) / determinant;
    const slope =
      (information.intercept * gradient.slope - information.cross * gradient.intercept) / determinant;
    return {
      step: { intercept, slope },
      variance: { intercept: information.slope / determinant, slope: information.intercept / determinant },
      decrement: intercept * gradient.intercept + slope * gradient.slope,
    };
  }
}
