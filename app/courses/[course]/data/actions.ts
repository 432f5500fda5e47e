'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { undoImport } from '@/lib/store/imports/undo';
import { discardUpload, submitUpload } from '@/lib/store/imports/uploads';

export async function readUpload(courseId: string, id: string) {
  return act(async (actor) => {
    await submitUpload(actor, courseId, z.string().parse(id), {}, false);
    return `/courses/${courseId}/data/${id}`;
  });
}

export async function replyTo(courseId: string, id: string, replies: unknown, apply: boolean) {
  return act((actor) =>
    submitUpload(actor, courseId, z.string().parse(id), replies, z.boolean().parse(apply)),
  );
}

export async function discard(courseId: string, id: string) {
  return act(async (actor) => {
    await discardUpload(actor, courseId, z.string().parse(id));
    return `/courses/${courseId}/data`;
  });
}

export async function undoUpload(courseId: string, id: number) {
  return act((actor) => undoImport(actor, courseId, z.int32().parse(id)));
}
