// One course of a running dashboard, driven as the browser drives it.
import { setTimeout } from 'node:timers/promises';
import { PIECE_BYTES } from '@/lib/data/importing';
import type { Visitor } from '@/tests/harness/visitor';

const POLL_MS = 100;
/** What a teacher would answer for a file without classes or dates. */
const REPLIES = { sitting: 'new' };

export class Remote {
  readonly home: string;

  constructor(
    readonly visitor: Visitor,
    readonly id: string,
  ) {
    this.home = `/courses/${id}`;
  }

  /** Resolves to the upload's id. */
  async send(files: Record<string, Blob>): Promise<string> {
    const post = async (to: string, body: string | ArrayBuffer) => {
      const response = await this.visitor.fetch(`${this.home}/imports${to}`, { method: 'POST', body });
      if (!response.ok) throw new Error(await response.text());
      return (await response.json()) as { id: string };
    };
    const listed = Object.entries(files).map(([name, { size }]) => ({ name, size }));
    const { id } = await post('', JSON.stringify(listed));
    const whole = new Blob(Object.values(files));
    for (let piece = 0; piece * PIECE_BYTES < whole.size; piece++) {
      const bytes = await whole.slice(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES).arrayBuffer();
      await post(`/${id}?piece=${piece}`, bytes);
    }
    return id;
  }

  /** Has the worker preview an upload or import it, and waits for that. */
  async read(upload: string, apply: boolean): Promise<void> {
    await this.visitor.act(`${this.home}/data/${upload}`, 'replyTo', this.id, upload, REPLIES, apply);
    for (;;) {
      const response = await this.visitor.fetch(`${this.home}/imports/${upload}`);
      if (!response.ok || !((await response.json()) as { working?: object }).working) break;
      await setTimeout(POLL_MS);
    }
    if (apply && (await this.visitor.page(`${this.home}/data`)).includes(`/data/${upload}`))
      throw new Error('The upload was refused, or waits for a reply.');
  }

  /** The numbers of the runs that are queued or running. */
  async activeRuns(): Promise<number[]> {
    const active = [];
    for (let number = 1; ; number++) {
      const status = await this.statusOf(number);
      if (!status) return active;
      if (status === 'queued' || status === 'running') active.push(number);
    }
  }

  async awaitRun(number: number): Promise<void> {
    for (;;) {
      const status = await this.statusOf(number);
      if (status === 'finished') return;
      if (status !== 'queued' && status !== 'running') throw new Error(`Run ${number} is ${String(status)}.`);
      await setTimeout(POLL_MS);
    }
  }

  /** So that one follows when the present one ends. */
  async queueRun(): Promise<void> {
    await this.visitor.act(`${this.home}/runs`, 'runAgain', this.id);
  }

  async stopRuns(): Promise<void> {
    for (const number of (await this.activeRuns()).reverse())
      await this.visitor.act(`${this.home}/runs`, 'stopRun', this.id, number);
  }

  private async statusOf(run: number): Promise<string | undefined> {
    const response = await this.visitor.fetch(`${this.home}/runs/${run}/progress`);
    return response.ok ? ((await response.json()) as { status: string }).status : undefined;
  }
}
