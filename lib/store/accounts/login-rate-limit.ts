import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { InputError } from '@/lib/data/input-error';
import { perProcess } from '@/lib/runtime/process-state';

const MINUTES = 15;

/**
 * The wrong passwords allowed in that time. A whole school can share one network address, and a pupil can type a
 * teacher's email address, so the tight limit is on the two together.
 */
const LIMITS = [
  { points: 10, key: (email: string, client: string) => `${email} ${client}` },
  { points: 100, key: (_: string, client: string) => client },
  { points: 50, key: (email: string) => email },
];

const limiters = () =>
  perProcess('guesses', () =>
    LIMITS.map(({ points }) => new RateLimiterMemory({ points, duration: MINUTES * 60 })),
  );

/**
 * Each attempt is counted before the password is checked, so that many at once gain nothing. A right one is not
 * charged.
 */
export async function withLoginRateLimit<Result>(
  email: string,
  client: string,
  guess: () => Promise<Result>,
) {
  const keys = LIMITS.map(({ key }) => key(email, client));
  try {
    for (const [i, limiter] of limiters().entries()) await limiter.consume(keys[i]);
  } catch (refused) {
    const minutes = Math.ceil((refused as RateLimiterRes).msBeforeNext / 60_000);
    throw new InputError(
      `Too many wrong passwords. Try again in ${minutes === 1 ? 'a minute' : `${minutes} minutes`}.`,
    );
  }
  const result = await guess();
  await Promise.all(limiters().map((limiter, i) => limiter.reward(keys[i])));
  return result;
}

/** Clears the count for someone who has just proved by a link that the account is theirs. */
export async function resetLoginRateLimit(email: string, client: string): Promise<void> {
  for (const [i, { key }] of LIMITS.entries()) await limiters()[i].delete(key(email, client));
}
