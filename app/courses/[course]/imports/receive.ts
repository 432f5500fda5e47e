import { InputError } from '@/lib/data/input-error';
import { sizeRefusal } from './limit';

/** Answers an upload with what `store` makes of its files, or with why they are refused. */
export async function receive(
  request: Request,
  store: (files: { name: string; bytes: Uint8Array }[]) => Promise<object>,
): Promise<Response> {
  const length = request.headers.get('content-length');
  if (length === null) return Response.json({ error: 'The upload must state its length.' }, { status: 411 });
  const tooLarge = sizeRefusal(Number(length));
  if (tooLarge) return Response.json({ error: tooLarge }, { status: 413 });

  try {
    return Response.json(await store(await filesOf(request)));
  } catch (error) {
    if (error instanceof InputError) return Response.json({ error: error.message }, { status: 422 });
    throw error;
  }
}

async function filesOf(request: Request) {
  const form = await request.formData().catch(() => new FormData());
  const files = form.getAll('files').filter((entry) => typeof entry !== 'string');
  if (files.length === 0) throw new InputError('No file arrived. Choose at least one.');
  return Promise.all(
    files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
}
