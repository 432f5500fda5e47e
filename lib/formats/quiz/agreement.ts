import { findByName, findByText } from '@/lib/formats/matching/option-names';
import type { QuestionDraft } from '@/lib/formats/question-draft';
import type { Item } from './item';

/** How far an export's item agrees with a question of the course. Undefined where there is nothing to compare. */
interface ItemAgreement {
  key?: boolean;
  /** The share of the shorter list of options that the other has too. Bare letters are not compared. */
  options?: number;
}

export function agreementOf(item: Item, question: QuestionDraft): ItemAgreement {
  const { options } = question;
  const find = (value: string) =>
    (item.coded ? undefined : findByText(options, value).at(0)) ?? findByName(options, value);
  const keys = [question.knownKey ?? [], question.claimedKeys].flat();
  const right = item.right;
  const wrong =
    right.length === 0 && item.possible !== 0 ? item.given.filter(({ points }) => points.size > 0) : [];
  const isKey = (value: string) => keys.some((key) => key === find(value));
  const values = item.coded ? [] : item.values;
  const fewer = Math.min(values.length, options.length);
  return {
    key:
      keys.length > 0 && right.length > 0
        ? right.some(isKey)
        : wrong.some(({ value }) => isKey(value))
          ? false
          : undefined,
    options: fewer > 0 ? values.filter(find).length / fewer : undefined,
  };
}
