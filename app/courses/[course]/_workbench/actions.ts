'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { removePicture } from '@/lib/store/course/pictures';
import { reword, type WordingEdit } from '@/lib/store/course/wording';
import { undoChange } from '@/lib/store/labelling/changes/undo';
import { decide, type Decision } from '@/lib/store/labelling/decide';
import type { Saved } from './bench';

const int = z.int32().min(0);

export async function saveDecision(courseId: string, decision: Decision, seen: number): Promise<Saved> {
  let version;
  const outcome = await act(async (actor) => {
    version = await decide(actor, courseId, decision, int.parse(seen));
  });
  return { ...outcome, version };
}

export async function undo(courseId: string, version: number) {
  return act((actor) => undoChange(actor, courseId, int.parse(version)));
}

export async function saveWording(courseId: string, question: number, wording: WordingEdit, seen: number) {
  return act((actor) => reword(actor, courseId, question, wording, int.parse(seen)));
}

export async function dropPicture(courseId: string, question: number, seen: number) {
  return act((actor) => removePicture(actor, courseId, int.parse(question), int.parse(seen)));
}
