import { redirect } from 'next/navigation';
import type { Params } from '@/app/_server/load';

export default async function CoursePage({ params }: { params: Params }) {
  redirect(`/courses/${(await params).course}/clusters`);
}
