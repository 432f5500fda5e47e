import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { PIECE_BYTES } from '@/lib/data/importing';

export const ADMINISTRATOR = {
  name: 'Administrator',
  email: 'admin@school.test',
  password: 'a long test password',
};

interface Action {
  exportedName: string;
  filename: string;
  workers: Record<string, unknown>;
}

export interface Answer {
  error?: string;
  next?: string;
  link?: string;
  conflict?: boolean;
}

const { encodeReply } = createRequire(import.meta.url)(
  'next/dist/compiled/react-server-dom-turbopack/client.edge',
) as {
  encodeReply: (value: unknown) => Promise<string | FormData>;
};

/** Every server action of a build, by its id. */
export function builtActions(root = '.'): [string, Action][] {
  const manifest = fs.readFileSync(path.join(root, '.next/server/server-reference-manifest.json'), 'utf8');
  return Object.entries((JSON.parse(manifest) as { node: Record<string, Action> }).node);
}

export function form(fields: Record<string, string | number | Blob | (string | number | Blob)[]>): FormData {
  const data = new FormData();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) data.append(name, value instanceof Blob ? value : String(value));
  }
  return data;
}

/** What a browser does on the wire, without one: it keeps cookies, asks for pages and calls actions. */
export class Visitor {
  readonly cookies = new Map<string, string>();
  private readonly actions: [string, Action][];

  constructor(
    public address: string,
    root?: string,
  ) {
    this.actions = builtActions(root);
  }

  async fetch(
    address: string,
    init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
  ) {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const headers = { cookie, ...(init.method === 'POST' && { origin: this.address }), ...init.headers };
    const response = await fetch(this.address + address, { redirect: 'manual', ...init, headers });
    for (const line of response.headers.getSetCookie()) {
      const [name, value] = line.split(';')[0].split(/=(.*)/);
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return response;
  }

  async page(address: string): Promise<string> {
    const response = await this.fetch(address);
    const text = await response.text();
    if (response.status !== 200) throw new Error(`${address} answered ${response.status}.`);
    return text;
  }

  /** Calls an action from `page`, which must be one that uses it. `text` is all that came back. */
  async send(page: string, name: string, ...args: unknown[]) {
    const [id] = this.actions.find(([, { exportedName }]) => exportedName === name) ?? [];
    if (!id) throw new Error(`There is no action ${name}.`);
    const response = await this.fetch(page, {
      method: 'POST',
      headers: { 'next-action': id },
      body: await encodeReply(args),
    });
    const text = await response.text();
    const row = /"a":"\$@(\w+)"/.exec(text)?.[1];
    const line = row && new RegExp(`(?:^|\\n)${row}:(\\{.*)`).exec(text)?.[1];
    const answer = line
      ? (JSON.parse(line, (_, value: unknown) => (value === '$undefined' ? undefined : value)) as Answer)
      : undefined;
    return { status: response.status, text, answer };
  }

  /** The same, for an action that must succeed. */
  async act(page: string, name: string, ...args: unknown[]): Promise<Answer> {
    const { status, answer } = await this.send(page, name, ...args);
    if (!answer || answer.error) throw new Error(`${name}: ${answer?.error ?? `status ${status}`}`);
    return answer;
  }

  /** Sends files as the upload page does. Resolves to the upload's id once the worker has been asked to read it. */
  async upload(courseId: string, files: File[], { apply = true } = {}): Promise<string> {
    const post = async (address: string, body: string | Blob) => {
      const response = await this.fetch(`/courses/${courseId}/imports${address}`, { method: 'POST', body });
      const reply = (await response.json()) as { id: string; error?: string };
      if (reply.error) throw new Error(reply.error);
      return reply.id;
    };
    const id = await post('', JSON.stringify(files.map(({ name, size }) => ({ name, size }))));
    const whole = new Blob(files);
    for (let piece = 0; piece * PIECE_BYTES < whole.size; piece++)
      await post(`/${id}?piece=${piece}`, whole.slice(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES));
    await this.act(`/courses/${courseId}/data/${id}`, 'replyTo', courseId, id, {}, apply);
    return id;
  }

  /** Follows a one-time link, which signs in. */
  async join(link: string, fields = ADMINISTRATOR): Promise<this> {
    const { pathname } = new URL(link);
    await this.act(pathname, 'join', path.basename(pathname), form(fields));
    return this;
  }
}
