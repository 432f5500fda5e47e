import type { NextRequest } from 'next/server';
import { load, loadCourse, type Params } from '@/app/_server/load';
import { receive } from '@/app/_server/receive';
import { InputError } from '@/lib/data/input-error';
import { savePictures } from '@/lib/store/course/pictures';

/** Images sent here are read into memory. An import, which has no such limit, can bring more. */
const MOST_BYTES = 200_000_000;

export async function POST(request: NextRequest, { params }: { params: Params }) {
  const course = await loadCourse((await params).course);
  const [question, seen] = ['question', 'seen'].map((name) => {
    const value = request.nextUrl.searchParams.get(name) ?? '';
    return /^\d{1,9}$/.test(value) ? Number(value) : undefined;
  });
  return receive(request, MOST_BYTES, async () =>
    load(savePictures, course.id, await filesOf(request), { question, seen }),
  );
}

async function filesOf(request: Request) {
  const form = await request.formData().catch(() => new FormData());
  const files = form.getAll('files').filter((entry) => typeof entry !== 'string');
  if (files.length === 0) throw new InputError('No file arrived. Choose at least one.');
  return Promise.all(
    files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
  );
}
