import { InputError } from '@/lib/data/input-error';
import { DEVICES, type Device } from '@/lib/data/models';

/** Where this worker's networks train. It is the machine's setting, so each of several workers has its own. */
export function configuredDevice(): Device | undefined {
  const name = process.env.MISSTEP_DEVICE;
  const device = DEVICES.find((known) => known === name);
  if (name && !device) throw new InputError(`MISSTEP_DEVICE must be one of ${DEVICES.join(', ')}.`);
  return device;
}
