import { loadEngine } from '@/lib/analysis/nn/engine';
import { openSession } from '@/lib/analysis/nn/session';
import { input } from '@/lib/analysis/nn/tensor';
import { InputError } from '@/lib/data/input-error';
import type { Device } from '@/lib/data/research/models';

const NEEDS = {
  webgpu: 'a graphics card with a current driver (on Linux, for Vulkan)',
  cuda: 'an NVIDIA card, CUDA, cuDNN and the runtime’s CUDA parts, which are a download of their own',
};

/** Checks the device before any long work, even where the data is too small to train a network. */
export async function requireDevice(device: Device = 'cpu'): Promise<void> {
  if (device === 'cpu') return;
  const x = input([1]);
  try {
    await (await openSession({ inputs: [x], outputs: [x] }, { device })).release();
  } catch (cause) {
    const { name } = await loadEngine();
    throw new InputError(`The device ${device} cannot be used by ${name}. It needs ${NEEDS[device]}.`, {
      cause,
    });
  }
}
