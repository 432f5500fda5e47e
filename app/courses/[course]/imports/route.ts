import { load, loadCourse, type Params } from '@/app/_server/load';
import { InputError } from '@/lib/data/input-error';
import { importUpload } from '@/lib/db/imports';
import { readCourse } from '@/lib/formats/read-course';
import { sizeRefusal } from './limit';

export async function POST(request: Request, { params }: { params: Params }) {
  const course = await loadCourse((await params).course);
  const length = request.headers.get('content-length');
  if (length === null) return Response.json({ error: 'The upload must state its length.' }, { status: 411 });
  const tooLarge = sizeRefusal(Number(length));
  if (tooLarge) return Response.json({ error: tooLarge }, { status: 413 });

  try {
    const files = await filesOf(request);
    const run = await load(importUpload, course.id, (known) => readCourse(files, known));
    return Response.json({ run });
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
