'use server';

import { z } from 'zod';
import { act } from '@/app/_server/act';
import { backUpNow, restoreFromList } from '@/lib/store/backups/commands';
import { deleteBackup } from '@/lib/store/backups/store';

const id = z.string();

export async function makeBackup() {
  return act(backUpNow);
}

export async function restoreTicked(backupId: string, form: FormData) {
  return act(async (actor) => {
    const courses = z.array(id).parse(form.getAll('course'));
    await restoreFromList(actor, id.parse(backupId), courses);
    return `/admin/backups/${backupId}?${new URLSearchParams(courses.map((course) => ['restored', course])).toString()}`;
  });
}

export async function removeBackup(backupId: string) {
  return act(async (actor) => {
    await deleteBackup(actor, id.parse(backupId));
    return '/admin/backups';
  });
}
