import { loadRun, type Params } from '@/app/_server/load';

export async function GET(_: Request, { params }: { params: Params<'number'> }) {
  const { number, status, progress } = await loadRun(params);
  return Response.json({ number, status, progress });
}
