import type { Params } from '@/app/_server/load';
import { loadComparison } from '@/app/courses/[course]/research/[number]/load';

export async function GET(_: Request, { params }: { params: Params<'number'> }) {
  const { number, status, progress } = (await loadComparison(params)).run;
  return Response.json({ number, status, progress });
}
