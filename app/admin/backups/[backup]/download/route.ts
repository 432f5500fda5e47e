import fs from 'node:fs';
import path from 'node:path';
import { currentActor } from '@/app/_server/actor';
import { namesHidden, refusalWhileHidden } from '@/app/_server/hidden-names';
import { load } from '@/app/_server/load';
import { log } from '@/lib/runtime/log';
import { findBackup } from '@/lib/store/backups/files';

export async function GET(_: Request, { params }: { params: Promise<{ backup: string }> }) {
  const { file, bytes } = await load(findBackup, (await params).backup);
  if (await namesHidden()) return refusalWhileHidden();
  log('backup downloaded', { file, by: (await currentActor()).id });
  return new Response((await fs.openAsBlob(file)).stream(), {
    headers: {
      'Content-Type': 'application/vnd.sqlite3',
      'Content-Length': String(bytes),
      'Content-Disposition': `attachment; filename="${path.basename(file).replace(/[^\w.-]/g, '_')}"`,
      'Cache-Control': 'no-store',
    },
  });
}
