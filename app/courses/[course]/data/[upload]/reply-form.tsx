'use client';

import { useState, type ReactNode } from 'react';
import { useAction } from '@/app/_ui/forms/use-action';
import { replyTo } from '@/app/courses/[course]/data/actions';
import { topicOf, type ImportPrompt, type Replies } from '@/lib/data/import-prompts';
import { PromptField } from './prompt-field';

const HEADINGS: [RegExp, string][] = [
  [/-column$|^student$/, 'Columns'],
  [/^(quiz|class|rename|dates?|sitting|scaffolding)$/, 'About these files'],
  [/^(match|twice)$/, 'Students in doubt'],
  [/^question-match$/, 'Questions in doubt'],
  [/^key$/, 'Keys'],
];

const ALL_AT_ONCE = [
  ['same', 'All the same'],
  ['new', 'All different'],
];

interface Props {
  courseId: string;
  id: string;
  prompts: ImportPrompt[];
  previewed: boolean;
  children: ReactNode;
}

/** A needed reply starts unselected, so that nobody agrees to it unread. */
const startOf = ({ reply, assumed, weight }: ImportPrompt) =>
  reply ?? (weight === 'needed' ? undefined : assumed);

export function ReplyForm({ courseId, id, prompts, previewed, children }: Props) {
  const { run, pending, alert } = useAction();
  const [replies, setReplies] = useState<Replies>(() =>
    Object.fromEntries(prompts.map((prompt) => [prompt.id, startOf(prompt)])),
  );
  const changed = prompts.filter((prompt) => replies[prompt.id] !== startOf(prompt));
  // Choosing other columns or another quiz changes the import, so it must be previewed again.
  const mayImport = previewed && !changed.some(({ remember }) => remember);
  const submit = (apply: boolean) => {
    const given = Object.entries(replies).filter(([, reply]) => reply !== undefined);
    run(() => replyTo(courseId, id, Object.fromEntries(given), apply));
  };

  return (
    <form
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        submit(mayImport);
      }}
    >
      {HEADINGS.map(([topics, heading]) => {
        const own = prompts.filter((prompt) => topics.test(topicOf(prompt.id)));
        const alike = own.filter(({ choices }) =>
          ALL_AT_ONCE.every(([value]) => choices.some((choice) => choice.value === value)),
        );
        return (
          own.length > 0 && (
            <section key={heading} aria-label={heading} className="card">
              <div className="flex flex-wrap items-center gap-2 px-4 py-3">
                <h2 className="flex-1">{heading}</h2>
                {alike.length > 2 &&
                  ALL_AT_ONCE.map(([value, label]) => (
                    <button
                      key={value}
                      type="button"
                      className="button button-small"
                      onClick={() =>
                        setReplies({
                          ...replies,
                          ...Object.fromEntries(alike.map((prompt) => [prompt.id, value])),
                        })
                      }
                    >
                      {label}
                    </button>
                  ))}
              </div>
              {own.map((prompt) => (
                <PromptField
                  key={prompt.id}
                  prompt={prompt}
                  reply={replies[prompt.id]}
                  onReply={(reply) => setReplies({ ...replies, [prompt.id]: reply })}
                />
              ))}
            </section>
          )
        );
      })}
      <div className="flex flex-wrap items-center gap-2">
        <button className="button button-primary" disabled={pending}>
          {mayImport ? 'Import' : previewed ? 'Update the preview' : 'Continue'}
        </button>
        {mayImport && changed.length > 0 && (
          <button type="button" className="button" disabled={pending} onClick={() => submit(false)}>
            Update the preview
          </button>
        )}
        {children}
        {alert}
      </div>
    </form>
  );
}
