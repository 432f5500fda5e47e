import { InputError } from '@/lib/data/input-error';
import { DEVICES, type Device } from '@/lib/data/research/models';

const RANGES = {
  PORT: [0, 65_535],
  MISSTEP_BACKUP_DAYS: [0, 3650],
  MISSTEP_RUN_MEMORY: [100, 10_000_000],
};

/** A number from the environment, or undefined where it is not set. */
export function numberSetting(name: keyof typeof RANGES): number | undefined {
  const text = process.env[name];
  if (!text) return undefined;
  const [least, most] = RANGES[name];
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InputError(`${name} must be a whole number from ${least} to ${most}, not "${text}".`);
}

/** Called at the start, so that a mistyped setting stops that, and not a run or a backup hours later. */
export function checkSettings(): void {
  for (const name of Object.keys(RANGES)) numberSetting(name as keyof typeof RANGES);
  publicUrl();
  configuredDevice();
}

/** Where this worker's networks train. It is the machine's setting, so each of several workers has its own. */
export function configuredDevice(): Device | undefined {
  const name = process.env.MISSTEP_DEVICE;
  const device = DEVICES.find((known) => known === name);
  if (name && !device) throw new InputError(`MISSTEP_DEVICE must be one of ${DEVICES.join(', ')}.`);
  return device;
}

/** The address at which other machines reach the dashboard, if they do. */
export function publicUrl(): URL | undefined {
  const { MISSTEP_URL: text } = process.env;
  if (!text) return undefined;
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url;
  throw new InputError(
    `MISSTEP_URL must be an address with no path, such as https://misstep.example.org, not "${text}".`,
  );
}

/**
 * Refuses an address without a host or database. The driver would fill in defaults, and might open the wrong
 * database.
 */
export function databaseAddress(text: string, name = 'DATABASE_URL'): string {
  const url = URL.parse(text);
  const hasHost = url?.hostname || url?.searchParams.get('host');
  if (url && hasHost && /^postgres(ql)?:\/\//.test(text) && url.pathname.length > 1) return text;
  throw new InputError(
    `${name} must start with postgresql:// and name a host and a database, as postgresql://user:password@host:5432/misstep does. Unset it to use SQLite.`,
  );
}
