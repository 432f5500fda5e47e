import { notFound } from 'next/navigation';
import { download } from '@/app/_server/download';
import type { Params } from '@/app/_server/load';
import { loadGroup } from '@/app/_server/load-groups';
import { toCsv } from '@/lib/formats/writers/write';
import { TABLES } from './tables';

export async function GET(request: Request, { params }: { params: Params<'class' | 'file'> }) {
  const { file } = await params;
  const { view, group } = await loadGroup(params);
  if (!Object.hasOwn(TABLES, file)) notFound();
  const [header, ...rows] = await TABLES[file](
    view,
    group.members,
    Object.fromEntries(new URL(request.url).searchParams),
  );
  return download(view.course, file, toCsv(header, rows));
}
