/** The poster's "Always 1": every answer is right. */
import type { Model } from '@/lib/analysis/models/model';
import { wrongOrRight } from '@/lib/analysis/models/per-subject/by-subject';

export const alwaysCorrect: Model = () => ({ predict: (_, rows) => wrongOrRight(rows.map(() => 1)) });
