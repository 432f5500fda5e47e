import { tidy } from '@/lib/formats/tables/cells';

/** Puts "quiz 2" before "quiz 10". */
export const naturally = new Intl.Collator('en', { numeric: true }).compare;

/** Numbers names in the order that they first appear. */
export class Names {
  readonly list: string[] = [];
  private readonly numbers = new Map<string, number>();

  find(name: string): number | undefined {
    return this.numbers.get(name) ?? this.numbers.get(tidy(name));
  }

  add(name: string): number {
    const known = this.numbers.get(name);
    if (known !== undefined) return known;
    const tidied = tidy(name);
    const number = this.numbers.get(tidied) ?? this.list.push(tidied) - 1;
    this.numbers.set(tidied, number);
    if (tidied !== name) this.numbers.set(structuredClone(name), number);
    return number;
  }
}
