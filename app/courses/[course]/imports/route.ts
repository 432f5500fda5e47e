import { load, loadCourse, type Params } from '@/app/_server/load';
import { receive } from '@/app/_server/receive';
import { PIECE_BYTES } from '@/lib/data/importing';
import { beginUpload } from '@/lib/store/imports/uploads';

/** Takes the names and sizes of an upload's files. */
export async function POST(request: Request, { params }: { params: Params }) {
  const course = await loadCourse((await params).course);
  return receive(request, PIECE_BYTES, async () => ({
    id: await load(beginUpload, course.id, await request.json().catch(() => undefined)),
  }));
}
