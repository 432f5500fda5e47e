import { useLayoutEffect, useState, useSyncExternalStore } from 'react';

type Stroke = Pick<KeyboardEvent, 'key' | 'shiftKey'>;

export interface HeldKeys {
  /** How many key presses are waiting, and how many were discarded. */
  held: number;
  dropped: number;
  hold: (key: string) => void;
  drop: () => void;
}

const FIELD = 'input:not([type=checkbox], [type=file]), textarea, select';
const UNDO = 'u';
const POLL_MS = 10;
/** A key pressed within this time of a discarded one may be the rest of a name, and is discarded too. */
const PAUSE_MS = 700;

/**
 * A key presses the control that names it in `aria-keyshortcuts`, so no shortcut is without a button. It waits while
 * that control is `aria-busy`, and the keys after it wait behind it. While anything on the page has
 * `data-refuses-keys`, the option that a key would act on is not on screen yet, so the key is counted and not used.
 */
export function useShortcuts(): HeldKeys {
  const [buffer] = useState(() => new TypeAhead());
  // A plain effect can come well after the page is drawn, and would miss the first key.
  useLayoutEffect(() => {
    const isPlain = (event: KeyboardEvent) => !event.ctrlKey && !event.metaKey && !event.altKey;
    const intercept = (event: KeyboardEvent) => isPlain(event) && buffer.intercept(event);
    function onKeyDown(event: KeyboardEvent) {
      if (!isPlain(event) || event.repeat) return;
      const control = controlFor(event.key);
      if (!control) return;
      event.preventDefault();
      control.click();
    }
    // In the capture phase, so that a key that waits reaches no field.
    document.addEventListener('keydown', intercept, true);
    document.addEventListener('keydown', onKeyDown);
    document.addEventListener('pointerdown', buffer.drop);
    return () => {
      document.removeEventListener('keydown', intercept, true);
      document.removeEventListener('keydown', onKeyDown);
      document.removeEventListener('pointerdown', buffer.drop);
      buffer.drop();
    };
  }, [buffer]);
  const counts = useSyncExternalStore(buffer.subscribe, buffer.counts, buffer.counts);
  return { ...counts, hold: (key) => buffer.hold({ key, shiftKey: false }), drop: buffer.drop };
}

/** Finds none while someone is typing: a letter that misses its field must not decide or undo anything. */
function controlFor(key: string): HTMLElement | null {
  if (document.activeElement?.closest(`${FIELD}, form, dialog`) || document.querySelector('[data-editing]'))
    return null;
  return document.querySelector(`[aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`);
}

function mustWait({ key }: Stroke): boolean {
  const field = document.activeElement?.closest(FIELD);
  if (field) return key === 'Enter' && field.ariaBusy === 'true';
  return controlFor(key)?.ariaBusy === 'true';
}

/** Undo is never refused, as it acts on the last change and not on the option on screen. */
function isRefused({ key }: Stroke): boolean {
  if (key.toLowerCase() === UNDO || document.activeElement?.closest(FIELD)) return false;
  return document.querySelector('[data-refuses-keys]') !== null;
}

/** Keeps keys that were pressed too early, and presses them again in order once the page is ready for each. */
class TypeAhead {
  private strokes: Stroke[] = [];
  private shown = { held: 0, dropped: 0 };
  private droppedAt = -Infinity;
  private replaying = false;
  private timer?: ReturnType<typeof setTimeout>;
  private onChange?: () => void;

  counts = () => this.shown;

  subscribe = (onChange: () => void) => {
    this.onChange = onChange;
    return () => (this.onChange = undefined);
  };

  /** Holds a key press back from the page if it must wait. */
  intercept(event: KeyboardEvent): void {
    if (this.replaying) return;
    const { key, shiftKey } = event;
    const isBehind = this.strokes.length > 0;
    const isTyped = key.length === 1 || key === 'Enter' || key === 'Backspace';
    if (isBehind && key === 'Escape') this.drop();
    else if (isTyped && (performance.now() - this.droppedAt < PAUSE_MS || (!isBehind && isRefused(event))))
      this.show(this.shown.dropped + 1);
    else if (isBehind ? isTyped || /^Arrow(Up|Down)$/.test(key) : isTyped && mustWait(event)) {
      if (!event.repeat) this.hold({ key, shiftKey });
    } else {
      if (this.shown.dropped > 0 && !isBehind) this.show(0);
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  hold(stroke: Stroke): void {
    this.strokes.push(stroke);
    this.show(0);
    this.timer ??= setTimeout(this.next, POLL_MS);
  }

  drop = () => {
    const dropped = this.strokes.splice(0).length;
    if (dropped > 0) this.show(dropped);
  };

  private next = () => {
    const stroke = this.strokes.at(0);
    if (stroke && isRefused(stroke)) this.drop();
    else if (stroke && !mustWait(stroke)) {
      this.strokes.shift();
      this.show(0);
      this.replaying = true;
      replay(stroke);
      this.replaying = false;
    }
    this.timer = this.strokes.length > 0 ? setTimeout(this.next, POLL_MS) : undefined;
  };

  private show(dropped: number): void {
    if (dropped > 0) this.droppedAt = performance.now();
    this.shown = { held: this.strokes.length, dropped };
    this.onChange?.();
  }
}

/** A browser ignores the default action of a scripted key press, so this does the typing and ticking itself. */
function replay({ key, shiftKey }: Stroke): void {
  const target = document.activeElement ?? document.body;
  const event = new KeyboardEvent('keydown', { key, shiftKey, bubbles: true, cancelable: true });
  if (!target.dispatchEvent(event) || !(target instanceof HTMLInputElement)) return;
  if (target.type === 'checkbox') {
    if (key === ' ') target.click();
  } else if (key === 'Enter') target.form?.requestSubmit();
  else if (target.selectionStart !== null && !key.startsWith('Arrow')) {
    const [start, end] = [target.selectionStart, target.selectionEnd ?? 0];
    if (key === 'Backspace') target.setRangeText('', Math.max(0, Math.min(start, end - 1)), end, 'end');
    else target.setRangeText(key, start, end, 'end');
    target.dispatchEvent(new Event('input', { bubbles: true }));
  }
}
