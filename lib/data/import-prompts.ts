import { InputError } from './input-error';

/** Something that files leave in doubt, and a person can settle. */
export interface ImportPrompt {
  /** `topic` or `topic:subject`. */
  id: string;
  text: string;
  choices: { value: string; label: string; example?: string }[];
  /** Where the reply may also be typed: what to call the field, and its kind. */
  typed?: { label: string; type: 'text' | 'date' };
  /** What is done without a reply. */
  assumed?: string;
  /** The dashboard waits for a `needed` reply. The command line mentions all but the `optional`. */
  weight: 'needed' | 'check' | 'optional';
  /** Its reply also serves this user's later uploads. It must not name a student. */
  remember?: boolean;
  reply?: string;
}

/** By an ask's id, or by its topic alone for all of that topic. */
export type Replies = Record<string, string | undefined>;

/** Reading cannot go on until these have replies. */
export class Unanswered extends InputError {
  constructor(
    message: string,
    readonly asks: ImportPrompt[],
  ) {
    super(message);
  }
}

export const topicOf = (id: string) => id.split(':')[0];

/** Puts asks, and keeps them to be shown. */
export class Prompter {
  private readonly byId = new Map<string, ImportPrompt>();
  private readonly ignored = new Set<string>();

  /** `earlier` are asks that another has put. */
  constructor(
    private readonly replies: Replies = {},
    earlier: ImportPrompt[] = [],
  ) {
    for (const ask of earlier) this.byId.set(ask.id, ask);
  }

  get asked(): ImportPrompt[] {
    return [...this.byId.values()];
  }

  given(id: string): string | undefined {
    return this.ignored.has(id) ? undefined : (this.replies[id] ?? this.replies[topicOf(id)])?.trim();
  }

  /** For a reply to what is no longer so. */
  ignore(id: string): void {
    this.ignored.add(id);
  }

  /** The reply, else what is assumed. A choice may be named by its value or its label. */
  ask(ask: ImportPrompt): string | undefined {
    const given = this.given(ask.id);
    const chosen =
      ask.choices.find(({ value }) => value === given) ??
      ask.choices.find(({ label }) => label.toLowerCase() === given?.toLowerCase());
    const reply = chosen?.value ?? (ask.typed && given ? given : undefined);
    this.byId.set(ask.id, { ...ask, reply });
    return reply ?? ask.assumed;
  }

  /** Stops the reading for asks already put, whatever they were told. */
  stop(message: string, ids: string[]): Unanswered {
    for (const ask of this.byId.values()) if (ids.includes(ask.id)) ask.weight = 'needed';
    return new Unanswered(message, this.asked);
  }
}
