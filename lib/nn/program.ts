import { availableParallelism } from 'node:os';
import type * as Runtime from 'onnxruntime-node';
import { encodeModel } from './onnx';
import type { Shape, Tensor, Values } from './tensor';

export interface Feed {
  values: Values;
  shape: Shape;
}

/** A graph, compiled by ONNX Runtime. */
export interface Program {
  /** Takes one feed per input and gives one array per output. Blocks the thread while it runs. */
  run(feeds: readonly Feed[]): Promise<Float32Array[]>;
  release(): Promise<void>;
}

/** More threads than this only wait for each other on matrices of our size. */
const MAX_THREADS = 4;

export async function compile(inputs: Tensor[], outputs: Tensor[]): Promise<Program> {
  const { runtime } = await loadEngine();
  const { bytes, inputNames, outputNames } = encodeModel({ inputs, outputs });
  const session = await runtime.InferenceSession.create(bytes, {
    intraOpNumThreads: Math.min(MAX_THREADS, availableParallelism()),
    // Batches differ in shape, so a memory plan per shape would only pile up.
    enableMemPattern: false,
    logSeverityLevel: 3,
    extra: { session: { intra_op: { allow_spinning: '0' }, set_denormal_as_zero: '1' } },
  });
  return {
    async run(feeds) {
      const tensors = feeds.map(({ values, shape }) =>
        values instanceof Float32Array
          ? new runtime.Tensor('float32', values, shape)
          : new runtime.Tensor('int32', values, shape),
      );
      const results = await session.run(Object.fromEntries(inputNames.map((name, i) => [name, tensors[i]])));
      return outputNames.map((name) => results[name].data as Float32Array);
    },
    release: () => session.release(),
  };
}

export async function engineName(): Promise<string> {
  return (await loadEngine()).name;
}

/** The native engine, or the slower WebAssembly one on a platform that it has no binary for. */
async function loadEngine(): Promise<{
  runtime: Pick<typeof Runtime, 'InferenceSession' | 'Tensor'>;
  name: string;
}> {
  // The runtime reads this once, as it loads.
  process.env.ORT_DISABLE_TELEMETRY = '1';
  try {
    const runtime = await import('onnxruntime-node');
    return { runtime, name: `onnxruntime-node ${runtime.env.versions.common} (native)` };
  } catch {
    const runtime = await import('onnxruntime-web');
    return { runtime, name: `onnxruntime-web ${runtime.env.versions.common} (WebAssembly)` };
  }
}
