import { useId, useState } from 'react';
import type { ImportPrompt } from '@/lib/data/import-prompts';

const MOST_BUTTONS = 8;
const ROW = 'grid grid-cols-1 items-baseline gap-x-6 gap-y-2 border-t px-4 py-3 md:grid-cols-2';

interface Props {
  prompt: ImportPrompt;
  reply?: string;
  onReply: (reply: string | undefined) => void;
}

/** One prompt. A few choices are radio buttons, and many or columns a list. Some replies can also be typed. */
export function PromptField({ prompt: { id, text, choices, typed, weight }, reply, onReply }: Props) {
  const name = useId();
  // Kept apart from `reply`, since half-typed text may happen to equal a choice's value.
  const [draft, setDraft] = useState(choices.some(({ value }) => value === reply) ? '' : (reply ?? ''));
  const chosen = draft ? -1 : choices.findIndex(({ value }) => value === reply);
  const required = weight === 'needed' && !draft;
  const choose = (value?: string) => {
    setDraft('');
    onReply(value);
  };

  return (
    <div role="group" aria-labelledby={name} className={ROW}>
      <p id={name}>{text}</p>
      <div className="flex min-w-0 flex-col gap-1">
        {choices.length > MOST_BUTTONS || id.includes('-column:') ? (
          <select
            aria-labelledby={name}
            required={required}
            value={chosen < 0 ? '' : chosen}
            onChange={({ target }) => choose(target.value ? choices[Number(target.value)].value : undefined)}
            className="field w-full"
          >
            {chosen < 0 && <option value="">Choose…</option>}
            {choices.map(({ label, example }, i) => (
              <option key={i} value={i}>
                {example ? `${label} (such as ${example})` : label}
              </option>
            ))}
          </select>
        ) : (
          choices.map(({ value, label }, i) => (
            <label key={i} className="flex min-h-6 items-baseline gap-2">
              <input
                type="radio"
                name={name}
                required={required}
                checked={i === chosen}
                onChange={() => choose(value)}
                className="shrink-0 translate-y-0.5"
              />
              <span className="min-w-0">{label}</span>
            </label>
          ))
        )}
        {typed && (
          <label className="flex flex-wrap items-center gap-x-2 text-soft">
            {typed.label}
            <input
              type={typed.type}
              required={required && choices.length === 0}
              value={draft}
              onChange={({ target: { value } }) => {
                setDraft(value);
                onReply(value);
              }}
              className="field text-ink"
            />
          </label>
        )}
      </div>
    </div>
  );
}
