import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { startMisstep, type LaunchOptions } from './dashboard';

const chores: (() => unknown)[] = [];

export function atTheEnd(chore: () => unknown): void {
  chores.push(chore);
}

export async function cleanUp(): Promise<void> {
  for (const chore of chores.splice(0).reverse()) await chore();
}

export function scratchFolder(): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'misstep-drill-'));
  atTheEnd(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Starts Misstep until the drill ends. */
export function launch(options: LaunchOptions) {
  const misstep = startMisstep(options);
  atTheEnd(() => {
    misstep.child.kill();
    return misstep.ended;
  });
  return misstep;
}

type Falsy = false | undefined | null | 0 | '';

/** Asks until the answer is truthy. */
export async function until<Value>(
  what: string,
  ask: () => Promise<Value | Falsy> | Value | Falsy,
  seconds = 300,
): Promise<Value> {
  const end = Date.now() + seconds * 1000;
  while (Date.now() < end) {
    const value = await ask();
    if (value) return value;
    await setTimeout(50);
  }
  throw new Error(`Waited ${seconds} s in vain until ${what}.`);
}
