import { z } from 'zod';
import { LIMITS } from '@/lib/formats/limits';
import { count } from '@/lib/formats/wording';

/** The kinds of cell that layouts share. Each message is shown after the column's name and the cell's value. */

export const text = z
  .string()
  .max(LIMITS.cellCharacters, `is longer than ${count(LIMITS.cellCharacters, 'character')}`);
export const name = z
  .string()
  .max(LIMITS.nameCharacters, `is longer than ${count(LIMITS.nameCharacters, 'character')}`);
export const id = name.min(1, 'is empty');

export function parseSubjects(cell: string): string[] {
  return [...new Set(cell.split('|').map(tidy))].filter(Boolean);
}

/** Normalises text that looks alike. It returns a copy, so that a chunk of the file is not kept in memory. */
export function tidy(value: string): string {
  return structuredClone(value.normalize().replace(/\s+/g, ' ').trim());
}

/** A number with a decimal point or comma, else NaN. */
export function parseNumber(cell: string): number {
  return /^[+-]?\d+([.,]\d+)?$/.test(cell) ? Number(cell.replace(',', '.')) : NaN;
}
