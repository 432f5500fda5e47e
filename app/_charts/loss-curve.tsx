import type { ComponentProps } from 'react';
import type { EpochLoss } from '@/lib/data/analysis';
import { LineChart } from './line-chart';

interface Props extends Pick<ComponentProps<typeof LineChart>, 'saved'> {
  losses: EpochLoss[];
  bestEpoch?: number;
  title?: string;
}

export function LossCurve({
  losses,
  bestEpoch,
  saved,
  title = 'Training and validation loss by epoch',
}: Props) {
  const best = losses.find(({ epoch }) => epoch === bestEpoch);
  return (
    <LineChart
      title={title}
      axes={[best ? `Epoch (the ring marks the best, ${best.epoch})` : 'Epoch', 'Log-loss per response']}
      counts
      series={[
        {
          label: 'Training',
          reference: true,
          points: losses.map(({ epoch, training }) => [epoch, training]),
        },
        { label: 'Validation', points: losses.map(({ epoch, validation }) => [epoch, validation]) },
      ]}
      marked={best && [best.epoch, best.validation]}
      saved={saved}
    />
  );
}
