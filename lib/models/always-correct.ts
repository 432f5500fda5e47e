/** The poster's "Always 1": every answer is right. */
import { wrongOrRight } from './by-subject';
import type { Model } from './model';

export const alwaysCorrect: Model = () => ({ predict: (_, rows) => wrongOrRight(rows.map(() => 1)) });
