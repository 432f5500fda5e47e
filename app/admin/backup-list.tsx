import { Link } from '@/app/_ui/link';
import type { BackupFile } from '@/lib/store/backups/files';
import { moment } from '@/lib/views/format';

const OCCASIONS = {
  daily: 'Daily',
  'before-upgrade': 'Before an upgrade',
  'before-restore': 'Before a restore',
  manual: 'Made by hand',
  uploaded: 'Uploaded',
};

export function BackupList({ backups }: { backups: BackupFile[] }) {
  return (
    <ul aria-label="Backups" className="flex flex-col gap-2">
      {backups.map((backup) => (
        <li key={backup.file + backup.createdAt.toISOString()}>
          {backup.bytes === undefined ? (
            moment(backup.createdAt)
          ) : (
            <Link href={`/admin/backups/${backup.id}`} className="link">
              {moment(backup.createdAt)}
            </Link>
          )}{' '}
          <span className="text-soft">· {describeBackup(backup)}</span>
          <span className="block font-mono text-xs break-all text-soft">{backup.file}</span>
        </li>
      ))}
    </ul>
  );
}

export const describeBackup = (backup: BackupFile) => `${OCCASIONS[backup.occasion]} · ${fateOf(backup)}`;

function fateOf({ bytes, expiresAt }: BackupFile): string {
  if (bytes === undefined) return 'no longer at this path: check where it went';
  const size = `${(bytes / 1e6).toLocaleString('en', { minimumFractionDigits: 1, maximumFractionDigits: 1 })} MB`;
  return `${size} · ${expiresAt ? `expires ${moment(expiresAt)}` : 'kept until you delete it'}`;
}

/** Lists the backups that still hold what is about to be erased, or was. */
export function StillHeld({ backups, what }: { backups: BackupFile[]; what: string }) {
  if (backups.length === 0) return <p className="text-soft">No backup that Misstep made holds {what}.</p>;
  return (
    <details open={backups.length <= 3}>
      <summary className="text-warn">
        {backups.length === 1 ? '1 backup still holds' : `${backups.length} backups still hold`} {what}
      </summary>
      <div className="mt-2">
        <BackupList backups={backups} />
      </div>
    </details>
  );
}
