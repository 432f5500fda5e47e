// Logs hold ids, counts and places in the code: never a name, a file's content or a link that signs in.

export function log(event: string, fields: Record<string, string | number | boolean> = {}): void {
  const pairs = Object.entries(fields).map(([name, value]) => ` ${name}=${JSON.stringify(value)}`);
  process.stderr.write(`${new Date().toISOString()} ${event}${pairs.join('')}\n`);
}

export function logFault(event: string, error: unknown): void {
  log(`${event}: ${describe(error)}`);
}

/** Libraries print errors too, as does Node when nothing catches one. */
export function keepDataOutOfLogs(): void {
  for (const level of ['error', 'warn'] as const) {
    const print = console[level].bind(console);
    console[level] = (...parts: unknown[]) =>
      print(...parts.map((part) => (typeof part === 'object' ? describe(part) : part)));
  }
  // A log on a full disk is no reason to stop.
  process.stderr.on('error', () => undefined);
  process.on('uncaughtException', (error) => {
    logFault('uncaught fault', error);
    process.exit(1);
  });
}

/** Errors whose message quotes no user's data: Misstep's own about its storage, and the operating system's. */
const SAFE_MESSAGE = /^(StorageError|SqliteError)$/;

/** An error's kind and where it arose. Its message can quote a query's values, so only MISSTEP_DEBUG shows it. */
function describe(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  const { name, message, stack = '', code, syscall, cause } = error as NodeJS.ErrnoException;
  const safe = process.env.MISSTEP_DEBUG || syscall || SAFE_MESSAGE.test(name);
  const frames = stack.replace(message, '').match(/^ {4}at .+$/gm) ?? [];
  const heading = [name, code, safe && message].filter(Boolean).join(' ');
  return [heading, ...frames, ...(cause ? [`  caused by ${describe(cause)}`] : [])].join('\n');
}
