import type { Counts, ReteachingEffect } from '@/lib/analysis/diagnosis/reteaching';
import { count, percent, whole } from '@/lib/views/format';
import { ShareBars } from './share-bars';

export function BeforeAfter({ before, after, expected }: ReteachingEffect) {
  const seen = ({ picked, chances }: Counts) => ({
    share: picked / chances,
    text: `${percent(picked / chances)}: ${whole(picked)} of ${count(chances, 'chance')}`,
  });
  return (
    <ShareBars
      label="How often they chose the error"
      bars={[
        { label: 'Chosen before', ...seen(before) },
        { label: 'Chosen after', ...seen(after), strong: true },
        {
          label: 'Expected without it',
          share: expected.picked / after.chances,
          range: [expected.low / after.chances, expected.high / after.chances],
          text: `${percent(expected.picked / after.chances)}: ${whole(Math.ceil(expected.low))} to ${whole(Math.max(Math.ceil(expected.low), Math.floor(expected.high)))} of ${whole(after.chances)}`,
        },
      ]}
    />
  );
}
