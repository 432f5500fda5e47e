import type { EpochLoss, Progress } from '@/lib/data/analysis';

/** Each stage's words for the user, and where in the whole run it ends. */
const STAGES = {
  ability: { words: 'Estimating abilities', ends: 0.05 },
  training: { words: 'Training the network', ends: 0.35 },
  proposing: { words: 'Proposing clusters', ends: 0.6 },
  refining: { words: 'Refining the clusters with all students', ends: 0.8 },
  guiding: { words: 'Following the labels', ends: 0.92 },
  testing: { words: 'Testing on students the clustering did not see', ends: 0.97 },
  scoring: { words: 'Scoring the clusters', ends: 1 },
};

/** Says how much of the present stage is done. */
export type Advance = (fraction: number, losses?: EpochLoss[]) => void;

/** Reports a run's progress, and times its stages. */
export class Stages {
  private readonly seconds: Record<string, number> = {};
  private readonly begun = performance.now();
  private fraction = 0;
  private losses: EpochLoss[] = [];

  constructor(private readonly onProgress: (progress: Progress) => void = () => undefined) {}

  async run<Result>(
    name: keyof typeof STAGES,
    work: (advance: Advance) => Result | Promise<Result>,
  ): Promise<Result> {
    const { words, ends } = STAGES[name];
    const [begun, from] = [performance.now(), this.fraction];
    const advance: Advance = (fraction, losses = this.losses) => {
      this.losses = [...losses];
      this.fraction = Math.max(this.fraction, from + fraction * (ends - from));
      this.onProgress({ stage: words, fraction: this.fraction, losses: this.losses });
    };
    advance(0);
    const result = await work(advance);
    advance(1);
    this.seconds[name] = secondsSince(begun);
    return result;
  }

  get timings(): Record<string, number> {
    return { ...this.seconds, total: secondsSince(this.begun) };
  }
}

function secondsSince(start: number): number {
  return Math.round(performance.now() - start) / 1000;
}
