import { availableParallelism } from 'node:os';
import type * as Runtime from 'onnxruntime-node';
import { loadEngine } from './engine';
import { encodeModel } from './onnx';
import type { Body } from './tensor';

export type ExecutionDevice = 'cpu' | 'webgpu' | 'cuda';

export interface Hardware {
  device?: ExecutionDevice;
  /** Whether the matrices are large enough to gain from several threads. */
  parallel?: boolean;
}

/** The runtime's own tensor, whose numbers may be on the device. */
export type Value = Runtime.Tensor;

export interface Session {
  run(inputs: Value[]): Promise<Value[]>;
  release(): Promise<void>;
}

/** More threads than this only wait for each other on matrices of our size. */
const MAX_THREADS = 4;

/** The last `kept` outputs stay on the device. The runtime's Node binding can do that for WebGPU only. */
export async function openSession(
  body: Body,
  { device = 'cpu', parallel }: Hardware,
  kept = 0,
): Promise<Session> {
  const { runtime } = await loadEngine();
  const { bytes, inputNames, outputNames } = encodeModel(body);
  const locations = outputNames.slice(outputNames.length - kept).map((name) => [name, 'gpu-buffer'] as const);
  const session = await runtime.InferenceSession.create(bytes, {
    executionProviders: [device],
    ...(device === 'webgpu' && { preferredOutputLocation: Object.fromEntries(locations) }),
    intraOpNumThreads: parallel ? Math.min(MAX_THREADS, availableParallelism()) : 1,
    // Batches differ in shape, so a memory plan per shape would only pile up.
    enableMemPattern: false,
    logSeverityLevel: 3,
    extra: { session: { intra_op: { allow_spinning: '0' }, set_denormal_as_zero: '1' } },
  });
  return {
    async run(inputs) {
      const results = await session.run(Object.fromEntries(inputNames.map((name, i) => [name, inputs[i]])));
      return outputNames.map((name) => results[name]);
    },
    release: () => session.release(),
  };
}
