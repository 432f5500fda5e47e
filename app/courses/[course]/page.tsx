import { redirect } from 'next/navigation';
import { loadCourse, type Params } from '@/app/_server/load';

export default async function CoursePage({ params }: { params: Params }) {
  const { id, may, responses } = await loadCourse((await params).course);
  redirect(`/courses/${id}/${may.teach && responses > 0 ? 'classes' : 'clusters'}`);
}
