/** What an evaluation is asked, and what it reports. */
import type { Report, Training } from '@/lib/data/analysis';
import type { Device, ModelName, Setup, Task } from './models';

/** Settings for the networks. One that is left out is chosen to suit the data or, with the preset, is the paper's. */
export interface NetworkSettings {
  preset?: 'paper';
  hidden?: number;
  dim?: number;
  epochs?: number;
  device?: Device;
}

export interface Trial {
  model: ModelName;
  setup: Setup;
  task: Task;
}

export interface Protocol extends NetworkSettings {
  seed: number;
  folds: number;
  /** Counts from 1. */
  onlyFold?: number;
}

export const DEFAULT_PROTOCOL: Protocol = { seed: 1, folds: 5 };

/** The least and the most of each. */
export const RANGES = { folds: [2, 20], hidden: [1, 1024], dim: [1, 512], epochs: [1, 10_000] } as const;

/** A score that a fold cannot give is absent, such as AUC where every answer is right. */
export interface PredictionScores {
  accuracy: number;
  logLoss: number;
  /** In the option task. */
  macroF1?: number;
  /** Of the probability of a correct answer. */
  auc?: number;
  calibrationError: number;
}

export interface Figures extends PredictionScores {
  /** The test log-loss of the simple model that a network started from. */
  startLogLoss?: number;
  trainSeconds: number;
  responsesPerSecond: number;
}

export const FIGURE_TITLES: Record<keyof Figures, string> = {
  accuracy: 'Accuracy',
  macroF1: 'Macro F1',
  auc: 'AUC',
  logLoss: 'Log-loss',
  startLogLoss: 'Log-loss at the start',
  calibrationError: 'Calibration error',
  trainSeconds: 'Seconds to fit',
  responsesPerSecond: 'Responses per second',
};

/** Decimal places, where they are not four. */
export const FIGURE_DIGITS: Partial<Record<keyof Figures, number>> = {
  trainSeconds: 1,
  responsesPerSecond: 0,
};

export const FIGURES = Object.keys(FIGURE_TITLES) as (keyof Figures)[];

/** What a model said of one fold's test responses: a row of probabilities for each of `rows`. */
export interface HeldOutPredictions {
  fold: number;
  rows: Int32Array;
  probabilities: Float32Array;
  optionEmbeddings?: Float32Array[];
}

/** Test responses for which the model had no answer to go on: to the question, in its subjects, by the student. */
export interface Fallbacks {
  questions: number;
  subjects: number;
  students: number;
}

export interface FoldReport extends Figures {
  fold: number;
  responses: number;
  fallbacks: Fallbacks;
  training?: Training;
}

/** Test responses that have something in common: their mean forecast, and how often it came true. */
export interface Bin {
  responses: number;
  predicted: number;
  observed: number;
}

/** At its top level are the means over folds. */
export interface Evaluation
  extends Trial, Figures, Pick<Report, 'data' | 'fingerprint' | 'version' | 'seed'> {
  settings: Protocol;
  /** The sample standard deviation over folds. Empty for one fold. */
  deviation: Partial<Figures>;
  folds: FoldReport[];
  fallbacks: Fallbacks;
  /** Ten bins of the probability of the likeliest option, or in the correctness task of a correct answer. */
  calibration: Bin[];
  /** The share correct at a student's first, second... question in a subject. */
  learningCurve: Bin[];
  /** Such as a fit that did not converge. */
  warnings: string[];
}
