import { loadEngine } from './engine';
import { openSession, type Hardware, type Session, type Value } from './session';
import { operationsBehind, type Shape, type Tensor, type Values } from './tensor';
import { unroll } from './unroll';

export interface Feed {
  values: Values;
  shape: Shape;
}

export interface Placement extends Hardware {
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
  /** The present values of some of the state. */
  read(parts: Carried[]): Promise<Feed[]>;
  release(): Promise<void>;
}

export async function compile(
  inputs: Tensor[],
  outputs: Tensor[],
  { device = 'cpu', parallel, sequence, state = [] }: Placement & { state?: Carried[] } = {},
): Promise<Program> {
  const { runtime } = await loadEngine();
  const valueOf = ({ values, shape }: Feed): Value =>
    values instanceof Float32Array
      ? new runtime.Tensor('float32', values, shape)
      : new runtime.Tensor('int32', values, shape);
  const body = {
    inputs: [...inputs, ...state.map(({ before }) => before)],
    outputs: [...outputs, ...state.map(({ after }) => after)],
  };
  // Scan runs on the CPU only, so for a GPU it is written out, once for each number of steps.
  const unrolls = device !== 'cpu' && operationsBehind(body.outputs).some(({ type }) => type === 'Scan');
  const sessions = new Map<number, Session>();
  let held = state.map(({ before, values }) => valueOf({ values, shape: before.shape }));

  return {
    async run(feeds) {
      const steps = unrolls && sequence ? feeds[inputs.indexOf(sequence)].shape[0] : 0;
      const session =
        sessions.get(steps) ??
        (await openSession(steps ? unroll(body, steps) : body, { device, parallel }, state.length));
      sessions.set(steps, session);
      const results = await session.run([...feeds.map(valueOf), ...held]);
      for (const value of held) value.dispose();
      held = results.slice(outputs.length);
      return results.slice(0, outputs.length).map(({ data }) => data as Float32Array);
    },
    async read(parts) {
      // The binding cannot download a tensor, but a graph that only copies it can.
      const tensors = parts.map(({ before }) => before);
      const copier = await openSession({ inputs: tensors, outputs: tensors }, { device });
      const copies = await copier.run(parts.map((part) => held[state.indexOf(part)]));
      await copier.release();
      return copies.map(({ data, dims }) => ({ values: data as Float32Array, shape: dims }));
    },
    async release() {
      for (const value of held) value.dispose();
      await Promise.all([...sessions.values()].map((session) => session.release()));
    },
  };
}
