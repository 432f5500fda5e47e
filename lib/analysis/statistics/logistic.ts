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
