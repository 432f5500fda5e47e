import { InputError } from './input-error';

/** A question for the user, where the files are ambiguous. */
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

/** By a prompt's id, or by its topic alone for all of that topic. */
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

/** Looks up the reply to each prompt, and keeps the prompts so that they can be shown. */
export class Prompter {
  private readonly byId = new Map<string, ImportPrompt>();
  private readonly ignored = new Set<string>();

  /** `earlier` are prompts that another Prompter has already asked. */
  constructor(
    private readonly replies: Replies = {},
    earlier: ImportPrompt[] = [],
  ) {
    for (const prompt of earlier) this.byId.set(prompt.id, prompt);
  }

  get asked(): ImportPrompt[] {
    return [...this.byId.values()];
  }

  given(id: string): string | undefined {
    return this.ignored.has(id) ? undefined : (this.replies[id] ?? this.replies[topicOf(id)])?.trim();
  }

  /** Discards a reply that no longer applies. */
  ignore(id: string): void {
    this.ignored.add(id);
  }

  /** The reply, else what is assumed. A choice may be named by its value or its label. */
  ask(prompt: ImportPrompt): string | undefined {
    const given = this.given(prompt.id);
    const chosen =
      prompt.choices.find(({ value }) => value === given) ??
      prompt.choices.find(({ label }) => label.toLowerCase() === given?.toLowerCase());
    const reply = chosen?.value ?? (prompt.typed && given ? given : undefined);
    this.byId.set(prompt.id, { ...prompt, reply });
    return reply ?? prompt.assumed;
  }

  /** An error that stops the reading until these prompts are answered again, whatever their replies were. */
  stop(message: string, ids: string[]): Unanswered {
    for (const prompt of this.byId.values()) if (ids.includes(prompt.id)) prompt.weight = 'needed';
    return new Unanswered(message, this.asked);
  }
}
