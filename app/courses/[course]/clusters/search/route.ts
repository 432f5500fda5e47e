import type { NextRequest } from 'next/server';
import { load, type Params } from '@/app/_server/load';
import { subjectsOf } from '@/app/_server/options';
import { searchClusters } from '@/app/_server/search';
import { titleOf } from '@/app/_ui/cluster-title';
import { count } from '@/app/_ui/format';
import { readFindings } from '@/lib/db/findings';

export interface Destination {
  number: number;
  title: string;
  detail: string;
}

const MOST_SHOWN = 12;

/** Where the options of a question could go: clusters of its subjects first, and named before unnamed. */
export async function GET(request: NextRequest, { params }: { params: Params }) {
  const findings = await load(readFindings, (await params).course);
  const { searchParams } = request.nextUrl;
  const near = findings.bank.questions.at(Number(searchParams.get('question')))?.subjects ?? [];
  const candidates = findings.clusters
    .filter(({ name, members }) => name !== null || members.length > 0)
    .map((cluster) => {
      const sameSubject = subjectsOf(findings.bank, cluster.members).some((subject) =>
        near.includes(subject),
      );
      return { cluster, rank: 2 * Number(sameSubject) + Number(cluster.name !== null) };
    })
    .sort((a, b) => b.rank - a.rank)
    .map(({ cluster }) => cluster);
  const found = searchClusters(findings, candidates, searchParams.get('q') ?? '');
  return Response.json(
    found.slice(0, MOST_SHOWN).map((cluster): Destination => ({
      number: cluster.number,
      title: titleOf(cluster),
      detail: [
        count(cluster.members.length, 'option'),
        ...subjectsOf(findings.bank, cluster.members).slice(0, 2),
      ].join(' · '),
    })),
  );
}
