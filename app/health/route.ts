import { readHealth } from '@/lib/store/db/health';

export const dynamic = 'force-dynamic';

export async function GET() {
  const health = await readHealth();
  return Response.json(health, { status: health.ok ? 200 : 503, headers: { 'Cache-Control': 'no-store' } });
}
