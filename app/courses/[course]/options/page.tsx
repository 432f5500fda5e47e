import { redirect } from 'next/navigation';
import type { Params } from '@/app/_server/load';

export default async function OptionsPage({ params }: { params: Params }) {
  redirect(`/courses/${(await params).course}/review`);
}
