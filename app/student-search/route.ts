import { ownAddress } from '@/app/(account)/own-address';
import { currentActor } from '@/app/_server/actor';
import { sealSearch } from '@/app/_server/student-search';
import { withQuery } from '@/app/_ui/pager';

const MOST_BYTES = 4000;

/** Takes a search box's form, and redirects back to its page with the search text encrypted. */
export async function POST(request: Request) {
  await currentActor();
  if (!(Number(request.headers.get('content-length') ?? NaN) <= MOST_BYTES))
    return new Response('That is too long to search for.', { status: 413 });
  const form = new URLSearchParams(await request.text());
  const [text, show] = [form.get('q')?.trim(), form.get('show') ?? undefined];
  const page = ownAddress(URL.parse(request.headers.get('referer') ?? '')?.pathname);
  const location = page + withQuery({ show }, { q: text && (await sealSearch(text)) });
  return new Response(null, { status: 303, headers: { location } });
}
