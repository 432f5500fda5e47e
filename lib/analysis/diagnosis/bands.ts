import type { Diagnosis } from '@/lib/data/analysis';

/** `unclear` is "not enough evidence"; `unlikely` is enough evidence, and no sign of the error. */
export const BANDS = ['likely', 'possible', 'overcome', 'unclear', 'unlikely'] as const;
export type Band = (typeof BANDS)[number];

const LIKELY = 0.7;
const POSSIBLE = 0.4;
const CLEAR = 0.2;
/** One wrong answer may be a slip, whatever the model makes of it. */
const FEWEST_PICKS = 2;
const FEWEST_CHANCES = 3;

export function bandOf({ probability, peak, picked, chances }: Diagnosis): Band {
  if (picked >= FEWEST_PICKS && probability >= POSSIBLE) return probability >= LIKELY ? 'likely' : 'possible';
  if (probability >= CLEAR || chances < FEWEST_CHANCES) return 'unclear';
  return peak >= LIKELY ? 'overcome' : 'unlikely';
}

/** Whether a student in this band is listed as showing the error. */
export function shows(band: Band): band is 'likely' | 'possible' {
  return band === 'likely' || band === 'possible';
}
