import type { Diagnosis } from '@/lib/data/analysis';

export type Band = 'likely' | 'possible' | 'unlikely';

/** Nobody is listed on ability alone: a student must have chosen the error at least once. */
export function bandOf({ probability, picked }: Diagnosis): Band {
  if (picked === 0 || probability < 0.4) return 'unlikely';
  return probability >= 0.7 ? 'likely' : 'possible';
}
