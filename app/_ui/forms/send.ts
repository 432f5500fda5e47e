/** Calls a route that takes files. Every such route answers with JSON, and with `error` where it refuses. */
export async function send<Reply = object>(
  address: string,
  body: Blob | FormData | string,
): Promise<Reply | { error: string }> {
  const response = await fetch(address, { method: 'POST', body });
  if (response.status === 404)
    return { error: 'You are signed out, or may not do this. Nothing was stored.' };
  const reply = (await response.json()) as Reply & { error?: string };
  return reply.error ? { error: `${reply.error} Nothing was stored.` } : reply;
}
