import { load, loadCourse, type Params } from '@/app/_server/load';
import { importUpload } from '@/lib/db/imports';
import { readCourse } from '@/lib/formats/read-course';
import { receive } from './receive';

export async function POST(request: Request, { params }: { params: Params }) {
  const course = await loadCourse((await params).course);
  return receive(request, async (files) => ({
    run: await load(importUpload, course.id, (known) => readCourse(files, known)),
  }));
}
