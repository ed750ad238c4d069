// The parts of the GGUF format (version 3) that a Llama-shaped model needs.
export const ALIGNMENT = 32;
const BLOCK = 32;
const BLOCK_BYTES = 2 + BLOCK;

export type Metadatum = { uint: number } | { float: number } | { ints: number[] } | boolean | string | string[];

export interface TensorInfo {
  name: string;
  /** Rows first, as safetensors gives it. Matrices are stored as Q8_0 and vectors as float32. */
  shape: number[];
}

const fixed = (array: Uint32Array | Int32Array | Float32Array | BigUint64Array): Buffer => Buffer.from(array.buffer);
const uint32 = (value: number): Buffer => fixed(Uint32Array.of(value));
const uint64 = (value: number): Buffer => fixed(BigUint64Array.of(BigInt(value)));
const text = (value: string): Buffer => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
const TYPE = {
  uint: uint32(4),
  int: uint32(5),
  float: uint32(6),
  boolean: uint32(7),
  text: uint32(8),
  list: uint32(9),
};
const TENSOR_TYPE = { float32: uint32(0), q8: uint32(8) };

function encode(value: Metadatum): Buffer[] {
  if (typeof value === 'string') return [TYPE.text, text(value)];
  if (typeof value === 'boolean') return [TYPE.boolean, Buffer.of(Number(value))];
  if (Array.isArray(value)) return [TYPE.list, TYPE.text, uint64(value.length), Buffer.concat(value.map(text))];
  if ('ints' in value) return [TYPE.list, TYPE.int, uint64(value.ints.length), fixed(Int32Array.from(value.ints))];
  return 'uint' in value ? [TYPE.uint, uint32(value.uint)] : [TYPE.float, fixed(Float32Array.of(value.float))];
}

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
export const padded = (data: Buffer): Buffer => Buffer.concat([data], aligned(data.length));

export function encodeHeader(metadata: Record<string, Metadatum>, tensors: TensorInfo[]): Buffer {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(entries.length)];
  for (const [key, value] of entries) parts.push(text(key), ...encode(value));
  let offset = 0;
  for (const { name, shape } of tensors) {
    const isMatrix = shape.length > 1;
    const count = shape.reduce((product, size) => product * size, 1);
    parts.push(text(name), uint32(shape.length), ...shape.toReversed().map(uint64));
    parts.push(isMatrix ? TENSOR_TYPE.q8 : TENSOR_TYPE.float32, uint64(offset));
    offset += aligned(isMatrix ? (count / BLOCK) * BLOCK_BYTES : count * 4);
  }
  return padded(Buffer.concat(parts));
}

/** Q8_0: each block of 32 weights is one float16 scale and 32 signed bytes. */
export function quantize(weights: Float32Array): Buffer {
  const out = new DataView(new ArrayBuffer((weights.length / BLOCK) * BLOCK_BYTES));
  for (let start = 0, at = 0; start < weights.length; start += BLOCK, at += BLOCK_BYTES) {
    let largest = 0;
    for (let i = 0; i < BLOCK; i++) largest = Math.max(largest, Math.abs(weights[start + i] ?? 0));
    out.setFloat16(at, largest / 127, true);
    const scale = largest === 0 ? 0 : 127 / largest;
    for (let i = 0; i < BLOCK; i++) out.setInt8(at + 2 + i, Math.round((weights[start + i] ?? 0) * scale));
  }
  return Buffer.from(out.buffer);
}
