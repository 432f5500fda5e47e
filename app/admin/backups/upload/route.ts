import { notFound } from 'next/navigation';
import { currentActor } from '@/app/_server/actor';
import { load } from '@/app/_server/load';
import { receive } from '@/app/_server/receive';
import { storeBackup } from '@/lib/store/backups/store';

const MOST_BYTES = 20e9;

/** Takes a backup that was downloaded earlier, or made elsewhere. */
export async function POST(request: Request) {
  if (!(await currentActor()).administrator) notFound();
  const bytes = (request.body ?? []) as unknown as AsyncIterable<Uint8Array>;
  return receive(request, MOST_BYTES, async () => ({ id: await load(storeBackup, bytes) }));
}
