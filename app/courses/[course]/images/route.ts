import type { NextRequest } from 'next/server';
import { load, loadCourse, type Params } from '@/app/_server/load';
import { receive } from '@/app/courses/[course]/imports/receive';
import { savePictures } from '@/lib/db/pictures';

export async function POST(request: NextRequest, { params }: { params: Params }) {
  const course = await loadCourse((await params).course);
  const [question, seen] = ['question', 'seen'].map((name) => {
    const value = request.nextUrl.searchParams.get(name) ?? '';
    return /^\d{1,9}$/.test(value) ? Number(value) : undefined;
  });
  return receive(request, (files) => load(savePictures, course.id, files, { question, seen }));
}
