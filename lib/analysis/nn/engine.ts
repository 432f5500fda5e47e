import type * as Runtime from 'onnxruntime-node';

export interface TrainingEngine {
  runtime: Pick<typeof Runtime, 'InferenceSession' | 'Tensor'>;
  name: string;
}

/** The native engine, or the slower WebAssembly one on a platform that it has no binary for. */
export async function loadEngine(): Promise<TrainingEngine> {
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
