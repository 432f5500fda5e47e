import protobuf from 'protobufjs';
import { ANY, operationsBehind, type Attribute, type Body, type Tensor } from './tensor';

/** The fields of ONNX's file format that are written here, under their numbers in onnx.proto. */
const Model = protobuf
  .parse(
    `syntax = "proto2";
    message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
    message Opset { optional string domain = 1; optional int64 version = 2; }
    message Graph {
      repeated Node nodes = 1; optional string name = 2; repeated Constant constants = 5;
      repeated Port inputs = 11; repeated Port outputs = 12;
    }
    message Node {
      repeated string inputs = 1; repeated string outputs = 2; optional string type = 4;
      repeated Attribute attributes = 5;
    }
    message Attribute {
      optional string name = 1; optional int64 int = 3; optional string text = 4; optional Graph graph = 6;
      repeated int64 ints = 8; optional int32 type = 20;
    }
    message Constant {
      repeated int64 dims = 1; optional int32 element = 2; repeated float floats = 4 [packed = true];
      repeated int64 ints = 7 [packed = true]; optional string name = 8;
    }
    message Port { optional string name = 1; optional Type type = 2; }
    message Type { optional TensorType tensor = 1; }
    message TensorType { optional int32 element = 1; optional Shape shape = 2; }
    message Shape { repeated Dim dims = 1; }
    message Dim { optional int64 size = 1; }`,
  )
  .root.lookupType('Model');

const ELEMENT = { float: 1, index: 6, size: 7 };
const ATTRIBUTE = { int: 2, text: 3, graph: 5, ints: 7 };

export interface EncodedModel {
  bytes: Uint8Array;
  inputNames: string[];
  outputNames: string[];
}

export function encodeModel(body: Body): EncodedModel {
  let count = 0;
  const freshName = () => `t${count++}`;

  function encodeGraph({ inputs, outputs }: Body, outerNames: ReadonlyMap<Tensor, string>) {
    const names = new Map(outerNames);
    const define = (tensor: Tensor) => {
      const name = freshName();
      names.set(tensor, name);
      return name;
    };
    const constants: object[] = [];
    const nameOf = (tensor: Tensor) => {
      const known = names.get(tensor);
      if (known) return known;
      if (!tensor.constant)
        throw new Error(
          `The graph reads an input of shape [${tensor.shape.join(', ')}] that it is not given`,
        );
      const name = define(tensor);
      const field = tensor.kind === 'float' ? 'floats' : 'ints';
      constants.push({ name, dims: tensor.shape, element: ELEMENT[tensor.kind], [field]: tensor.constant });
      return name;
    };
    const ports = inputs.map((tensor) => port(define(tensor), tensor));
    const nodes = operationsBehind(outputs, new Set(names.keys())).map((operation) => ({
      type: operation.type,
      inputs: operation.inputs.map(nameOf),
      attributes: Object.entries(operation.attributes).map(([name, value]) => ({
        name,
        ...encodeAttribute(value, names),
      })),
      outputs: operation.outputs.map(define),
    }));
    // ONNX wants each output made in this graph, and under a name of its own.
    const copies = outputs.map((tensor) => ({
      type: 'Identity',
      inputs: [nameOf(tensor)],
      outputs: [freshName()],
    }));
    return {
      name: freshName(),
      constants,
      nodes: [...nodes, ...copies],
      inputs: ports,
      outputs: outputs.map((tensor, i) => port(copies[i].outputs[0], tensor)),
    };
  }

  function encodeAttribute(value: Attribute, names: ReadonlyMap<Tensor, string>): object {
    if (typeof value === 'number') return { type: ATTRIBUTE.int, int: value };
    if (typeof value === 'string') return { type: ATTRIBUTE.text, text: value };
    if (Array.isArray(value)) return { type: ATTRIBUTE.ints, ints: value };
    return { type: ATTRIBUTE.graph, graph: encodeGraph(value, names) };
  }

  const graph = encodeGraph(body, new Map());
  return {
    bytes: Model.encode({ irVersion: 9, opsets: [{ domain: '', version: 19 }], graph }).finish(),
    inputNames: graph.inputs.map(({ name }) => name),
    outputNames: graph.outputs.map(({ name }) => name),
  };
}

function port(name: string, { kind, shape }: Tensor) {
  const dims = shape.map((size) => (size === ANY ? {} : { size }));
  return { name, type: { tensor: { element: ELEMENT[kind], shape: { dims } } } };
}
