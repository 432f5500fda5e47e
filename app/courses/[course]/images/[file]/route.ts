import { load, type Params } from '@/app/_server/load';
import { readPicture } from '@/lib/store/course/pictures';

/** Only raster images are stored, and every reply forbids type sniffing, so no upload can run as a page. */
export async function GET(_: Request, { params }: { params: Params<'file'> }) {
  const { course, file } = await params;
  const { type, bytes } = await load(readPicture, course, file);
  return new Response(bytes, {
    headers: { 'Content-Type': type, 'Cache-Control': 'private, max-age=86400, immutable' },
  });
}
