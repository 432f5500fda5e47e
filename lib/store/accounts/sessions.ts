// better-auth checks passwords and keeps sessions. None of its own routes is served: these calls are the only way in.
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { isAPIError } from 'better-auth/api';
import { betterAuth } from 'better-auth/minimal';
import { nextCookies } from 'better-auth/next-js';
import { InputError } from '@/lib/data/input-error';
import { log } from '@/lib/runtime/log';
import { publicUrl } from '@/lib/runtime/settings';
import { updateLedger } from '@/lib/store/backups/ledger';
import { postgresUrl, read, write, type Transaction } from '@/lib/store/db/connection';
import { signingSecret } from '@/lib/store/db/data-folder';
import { withLoginRateLimit } from './login-rate-limit';
import { checkPassword, PASSWORD_LENGTH } from './password-links';
import { tidyEmail, type User } from './users';

export const REMEMBERED_DAYS = 30;

type Models = Record<string, Record<string, (query: object) => Promise<unknown>>>;

/** Stands in for a Prisma client, so that better-auth's writes queue with everyone else's. */
function queuedClient(): object {
  const model = (name: string) =>
    new Proxy(
      {},
      {
        get: (_, method: string) => (query: object) => {
          const call = (db: Transaction) => (db as unknown as Models)[name][method](query);
          return /^(find|count)/.test(method) ? call(read()) : write(call);
        },
      },
    );
  return Object.fromEntries(
    ['user', 'session', 'account', 'verification'].map((name) => [name, model(name)]),
  );
}

function createAuth() {
  // Either variable would switch on better-auth's telemetry, whatever the options say.
  delete process.env.BETTER_AUTH_TELEMETRY;
  delete process.env.BETTER_AUTH_TELEMETRY_ENDPOINT;
  return betterAuth({
    database: prismaAdapter(queuedClient(), { provider: postgresUrl() ? 'postgresql' : 'sqlite' }),
    secret: signingSecret(),
    baseURL: publicUrl()?.origin ?? 'http://127.0.0.1',
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.least,
      maxPasswordLength: PASSWORD_LENGTH.most,
    },
    user: { additionalFields: { administrator: { type: 'boolean', input: false } } },
    // Reading a page then never writes, so pages still open on a full disk.
    session: { expiresIn: REMEMBERED_DAYS * 86_400, disableSessionRefresh: true },
    advanced: { cookiePrefix: 'misstep', ipAddress: { disableIpTracking: true } },
    telemetry: { enabled: false },
    logger: { disabled: true },
    plugins: [nextCookies()],
  });
}

let created: ReturnType<typeof createAuth> | undefined;
const auth = () => (created ??= createAuth()).api;

/** Read afresh for every request, so that a removed account or role stops working at once. */
export async function userOf(headers: Headers): Promise<User | undefined> {
  const session = await auth().getSession({ headers });
  if (!session) return undefined;
  const { id, name, email, administrator } = session.user;
  return { id, name, email, administrator };
}

export interface Visitor {
  headers: Headers;
  /** Their network address. */
  client: string;
}

/** Unless `rememberMe`, the session ends with the browser, or after a day. */
export async function signIn(
  { headers, client }: Visitor,
  typed: string,
  password: string,
  rememberMe: boolean,
) {
  const email = tidyEmail(typed);
  const { user } = await withLoginRateLimit(email, client, () =>
    auth()
      .signInEmail({ headers, body: { email, password, rememberMe } })
      .catch(refusal('The address or the password is wrong.', client)),
  );
  await write((tx) => tx.session.deleteMany({ where: { expiresAt: { lt: new Date() } } }));
  log('signed in', { user: user.id, client });
}

export async function signOut(headers: Headers): Promise<void> {
  await auth().signOut({ headers });
}

/** Also signs the user out everywhere else, and ends any link that would set their password. */
export async function changePassword(
  visitor: Visitor,
  user: User,
  currentPassword: string,
  newPassword: string,
) {
  const { headers, client } = visitor;
  checkPassword(newPassword);
  await withLoginRateLimit(user.email, client, () =>
    auth()
      .changePassword({ headers, body: { currentPassword, newPassword } })
      .catch(refusal('Your present password is wrong.', client)),
  );
  await auth().revokeOtherSessions({ headers });
  await write((tx) => tx.verification.deleteMany({ where: { value: user.id } }));
  await updateLedger();
  log('password changed', { user: user.id });
}

function refusal(words: string, client: string) {
  return (error: unknown): never => {
    if (!isAPIError(error) || error.statusCode >= 500) throw error;
    log('wrong password', { client });
    throw new InputError(words);
  };
}
