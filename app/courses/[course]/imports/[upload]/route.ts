import { notFound } from 'next/navigation';
import type { NextRequest } from 'next/server';
import { load, loadCourse, type Params } from '@/app/_server/load';
import { receive } from '@/app/_server/receive';
import { PIECE_BYTES } from '@/lib/data/importing';
import { addPiece, listUploads } from '@/lib/store/imports/uploads';

/** Replies with the worker's progress on the upload, or with none once it is done. */
export async function GET(_: Request, { params }: { params: Params<'upload'> }) {
  const { course, upload } = await params;
  const { working } = (await load(listUploads, course, upload)).at(0) ?? notFound();
  return Response.json({ working });
}

/** Takes one piece of the files' bytes. */
export async function POST(request: NextRequest, { params }: { params: Params<'upload'> }) {
  const { course, upload } = await params;
  await loadCourse(course);
  const index = Number(request.nextUrl.searchParams.get('piece') ?? NaN);
  return receive(request, PIECE_BYTES, async () => {
    await load(addPiece, course, upload, index, new Uint8Array(await request.arrayBuffer()));
    return {};
  });
}
