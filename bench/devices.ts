// Each network's loss and gradients on one real batch, on MISSTEP_DEVICE against the CPU.
import { packSegments, segmentsOf } from '@/lib/analysis/models/neural/batches';
import { Graph } from '@/lib/analysis/models/neural/graph';
import type { Network } from '@/lib/analysis/models/neural/network';
import { planOf } from '@/lib/analysis/models/neural/plan';
import { REGISTRY } from '@/lib/analysis/models/registry';
import { gradients } from '@/lib/analysis/nn/gradients';
import { compile } from '@/lib/analysis/nn/program';
import type { Dataset } from '@/lib/data/dataset';
import { answeredRows } from '@/lib/data/outcomes';
import { Random } from '@/lib/data/random';
import { DEVICES, MODEL_NAMES, type Device } from '@/lib/data/research/models';
import type { Courses } from './courses';
import { table } from './table';

export async function devices(courses: Courses): Promise<void> {
  const device = DEVICES.find((name) => name === process.env.MISSTEP_DEVICE);
  if (!device) {
    console.log('\nDevices are left out, since MISSTEP_DEVICE is not set.');
    return;
  }
  const { data } = courses('eedi');
  const row = table(`${device} against the CPU`, [
    'Network',
    'Loss',
    'Its difference',
    'Worst gradient, relative',
  ]);
  for (const name of MODEL_NAMES) {
    const model = await REGISTRY[name]();
    if (!('network' in model)) continue;
    const [[loss], ...slopes] = await lossAndGradients(model.network as Network, data, 'cpu');
    const [[theirs], ...others] = await lossAndGradients(model.network as Network, data, device);
    const length = (values: Float32Array) => Math.sqrt(values.reduce((sum, value) => sum + value ** 2, 0));
    // Some gradients are zero but for rounding, such as that of an attention key's bias.
    const floor = 1e-4 * Math.max(...slopes.map(length));
    const errors = slopes.map(
      (slope, i) => length(slope.map((value, at) => value - others[i][at])) / Math.max(floor, length(slope)),
    );
    row(name, loss, Math.abs(loss - theirs).toExponential(1), Math.max(...errors).toExponential(1));
  }
}

async function lossAndGradients(network: Network, data: Dataset, device: Device) {
  const view = { data, outcomes: data, rows: answeredRows(data), truth: data.answer };
  const sizes = { students: data.students.length, responses: view.rows.length };
  // The same batch on both, although a GPU's own plan would cut long histories shorter.
  const plan = { ...planOf(network, { device }, sizes), steps: 64 };
  const graph = new Graph(network, plan, data, data, new Random(1));
  const [group] = packSegments(segmentsOf(view, plan), plan);
  const { loss, inputs, placement, feeds } = graph.objective(group.length * plan.steps);
  const parameters = graph.parameters.all;
  const tensors = parameters.map(({ tensor }) => tensor);
  const program = await compile([...inputs, ...tensors], [loss, ...gradients(loss, tensors)], placement);
  const weights = parameters.map(({ tensor, values }) => ({ values, shape: tensor.shape }));
  return program.run([...feeds(view, group), ...weights]).finally(() => program.release());
}
