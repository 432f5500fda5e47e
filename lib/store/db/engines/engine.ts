import type { Migration } from '@/lib/store/db/installation';

/** What is done to a database as a whole, which Prisma has no words for. A snapshot of either is an SQLite file. */
export interface DatabaseEngine {
  /** Where the data is, fit to be shown. */
  place: string;
  /** How many migrations it has had. Asking changes nothing. */
  version(): Promise<number>;
  /** Applies those that it lacks, each whole or not at all. */
  migrate(migrations: Migration[]): Promise<void>;
  /** Writes its state at one moment to an empty file, while others go on writing. */
  snapshot(file: string, migrations: Migration[]): Promise<void>;
  /** Takes on a snapshot's content, whole or not at all. It may use up the file. */
  replaceWith(file: string, migrations: Migration[]): Promise<void>;
  /** Keeps a second dashboard, or a restore, off the data until `close` or the end of the process. */
  lock(): Promise<{ close(): unknown }>;
}
