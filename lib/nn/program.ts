import { availableParallelism } from 'node:os';
import type * as Runtime from 'onnxruntime-node';
import { loadEngine } from './engine';
import { encodeModel } from './onnx';
import { operationsBehind, type Shape, type Tensor, type Values } from './tensor';
import { unroll } from './unroll';

export interface Feed {
  values: Values;
  shape: Shape;
}

export interface Placement {
  device?: 'cpu' | 'webgpu' | 'cuda';
  /** An input whose first size is the number of steps in the graph's scans. A GPU needs it. */
  sequence?: Tensor;
}

/** A value that each run hands to the next, without its leaving the device. */
export interface Carried {
  before: Tensor;
  after: Tensor;
  values: Float32Array;
}

/** A graph, compiled by ONNX Runtime. */
export interface Program {
  /** Takes one feed per input and gives one array per output. Blocks the thread while it runs. */
  run(feeds: readonly Feed[]): Promise<Float32Array[]>;
  /** The present value of a part of the state. */
  read(index: number): Promise<Feed>;
  release(): Promise<void>;
}

export class DeviceError extends Error {}

/** More threads than this only wait for each other on matrices of our size. */
const MAX_THREADS = 4;

export async function compile(
  inputs: Tensor[],
  outputs: Tensor[],
  { device = 'cpu', sequence, state = [] }: Placement & { state?: Carried[] } = {},
): Promise<Program> {
  const { runtime } = await loadEngine();
  const tensorOf = ({ values, shape }: Feed) =>
    values instanceof Float32Array
      ? new runtime.Tensor('float32', values, shape)
      : new runtime.Tensor('int32', values, shape);
  const body = {
    inputs: [...inputs, ...state.map(({ before }) => before)],
    outputs: [...outputs, ...state.map(({ after }) => after)],
  };

  async function open(steps?: number) {
    const { bytes, inputNames, outputNames } = encodeModel(steps ? unroll(body, steps) : body);
    const kept = outputNames.slice(outputs.length).map((name) => [name, 'gpu-buffer'] as const);
    const session = await runtime.InferenceSession.create(bytes, {
      executionProviders: [device],
      ...(device === 'webgpu' && { preferredOutputLocation: Object.fromEntries(kept) }),
      intraOpNumThreads: Math.min(MAX_THREADS, availableParallelism()),
      // Batches differ in shape, so a memory plan per shape would only pile up.
      enableMemPattern: false,
      logSeverityLevel: 3,
      extra: { session: { intra_op: { allow_spinning: '0' }, set_denormal_as_zero: '1' } },
    }).catch((cause: unknown) => {
      throw device === 'cpu'
        ? cause
        : new DeviceError(cause instanceof Error ? cause.message : '', { cause });
    });
    return { session, inputNames, outputNames };
  }

  // Scan runs on the CPU only, so for a GPU it is written out, once for each number of steps.
  const unrolls = device !== 'cpu' && operationsBehind(body.outputs).some(({ type }) => type === 'Scan');
  const sessions = new Map<number | undefined, Awaited<ReturnType<typeof open>>>();
  let held: Runtime.Tensor[] = state.map(({ before, values }) => tensorOf({ values, shape: before.shape }));
  return {
    async run(feeds) {
      const steps = unrolls && sequence ? feeds[inputs.indexOf(sequence)].shape[0] : undefined;
      const opened = sessions.get(steps) ?? (await open(steps));
      sessions.set(steps, opened);
      const given = [...feeds.map(tensorOf), ...held];
      const named = await opened.session.run(
        Object.fromEntries(opened.inputNames.map((name, i) => [name, given[i]])),
      );
      const results = opened.outputNames.map((name) => named[name]);
      for (const tensor of held) tensor.dispose();
      held = results.slice(outputs.length);
      return results.slice(0, outputs.length).map(({ data }) => data as Float32Array);
    },
    async read(index) {
      return { values: (await held[index].getData()) as Float32Array, shape: state[index].before.shape };
    },
    async release() {
      await Promise.all([...sessions.values()].map(({ session }) => session.release()));
    },
  };
}
