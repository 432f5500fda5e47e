import { InputError } from '@/lib/data/input-error';

/**
 * Passes a request's body to `take`, and replies with its result or the reason for refusing. A body that is too
 * large is never read.
 */
export async function receive(
  request: Request,
  mostBytes: number,
  take: () => Promise<object>,
): Promise<Response> {
  const length = request.headers.get('content-length');
  if (length === null) return Response.json({ error: 'The upload must state its length.' }, { status: 411 });
  if (Number(length) > mostBytes)
    return Response.json({ error: `At most ${mostBytes / 1e6} MB can be sent at once.` }, { status: 413 });
  try {
    return Response.json(await take());
  } catch (error) {
    if (error instanceof InputError) return Response.json({ error: error.message }, { status: 422 });
    throw error;
  }
}
