import { postgresUrl } from '@/lib/store/db/connection';
import type { DatabaseEngine } from './engine';

export async function openEngine(): Promise<DatabaseEngine> {
  const url = postgresUrl();
  return url ? (await import('./postgresql')).postgresql(url) : (await import('./sqlite')).sqlite();
}
