import { createHash } from 'node:crypto';

export function shortHash(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 10);
}

/** An id that can be typed in a shell. */
export function promptId(topic: string, subject: string): string {
  return `${topic}:${/^[\w.-]{1,40}$/.test(subject) ? subject : shortHash(subject)}`;
}
