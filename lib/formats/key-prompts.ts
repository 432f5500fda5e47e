import { MAX_OPTIONS } from '@/lib/data/dataset';
import type { Prompter } from '@/lib/data/import-prompts';
import { naturally } from './matching/names';
import { findByName, sharedCode } from './matching/option-names';
import { promptId } from './prompt-ids';
import type { QuestionDraft } from './question-draft';
import { tidy } from './tables/cells';
import { count, examples, quote } from './wording';

/** Beyond this many keys, a file is easier than replying to prompts. */
const MOST_PROMPTS = 120;

const NOTICES = {
  missing: (questions: string) =>
    `No key for ${questions}. No option there counts as wrong until one is given.`,
  disputed: (questions: string) =>
    `Conflicting keys for ${questions}. No option there counts as wrong until one key is given.`,
  changed: (questions: string) => `Changed the key of ${questions}.`,
  contradicted: (questions: string) =>
    `The marks in the responses conflict with the course's key for ${questions}. The key stands.`,
};

/** Prompts for each key that the files leave out or disagree on. Returns notices of those still unsettled. */
export function settleKeys(questions: QuestionDraft[], prompter: Prompter, fixed?: Set<number>): string[] {
  const doubtful = questions.filter((question) => question.touched && question.decideKey().note);
  const open = doubtful.filter(({ index }) => !fixed?.has(index));
  const conflicts = open.filter((question) => question.decideKey().note !== 'missing');
  for (const question of [...new Set([...conflicts, ...open])].slice(0, MOST_PROMPTS))
    promptForKey(question, prompter);

  return Object.entries(NOTICES).flatMap(([note, notice]) => {
    const ids = doubtful.filter((question) => question.decideKey().note === note).map(({ id }) => id);
    return ids.length > 0 ? notice(`${count(ids.length, 'question')} (${examples(ids)})`) : [];
  });
}

function promptForKey(question: QuestionDraft, prompter: Prompter) {
  const { options, knownKey, claimedKeys, markedWrong } = question;
  const { key, note } = question.decideKey();
  const claims = [
    knownKey && `The course has ${quote(knownKey.name)}.`,
    claimedKeys.length > 0 && `The files give ${claimedKeys.map(({ name }) => quote(name)).join(' and ')}.`,
    ...[...new Set([knownKey, ...claimedKeys])].map(
      (option) => option && markedWrong.has(option) && `They also mark ${quote(option.name)} wrong.`,
    ),
  ];
  const offered = options
    .filter((option) => note !== 'missing' || !markedWrong.has(option))
    .sort((a, b) => naturally(a.name, b.name));
  const reply = prompter.ask({
    id: promptId('key', question.id),
    text: [`Which is right in ${quote(question.id)}?`, ...claims].filter(Boolean).join(' '),
    choices: [
      ...offered.map(({ name, text }) => ({
        value: name,
        label: text && text !== name ? `${name}: ${text}` : name,
      })),
      ...(knownKey ? [] : [{ value: '', label: 'Leave it without a key' }]),
    ],
    typed: question.listed ? undefined : { label: 'An option that nobody chose', type: 'text' },
    assumed: key?.name ?? (knownKey ? undefined : ''),
    weight: note === 'missing' ? 'optional' : 'needed',
  });
  if (!reply || prompter.given(promptId('key', question.id)) === undefined) return;
  const name = sharedCode(options) === 'letter' && reply.length === 1 ? reply.toUpperCase() : tidy(reply);
  question.chosenKey =
    findByName(options, name) ?? (options.length < MAX_OPTIONS ? question.addOption(name) : undefined);
}
