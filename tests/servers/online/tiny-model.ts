import { writeFileSync } from "node:fs";

const WIDTH = 32;
/** GGUF's numbers for the types of a value. */
const TYPE = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
/** And for the types of a token. */
const TOKEN = { normal: 1, unknown: 2, control: 3, added: 4, byte: 6 };

const bytesOf = (numbers: ArrayBufferView) => Buffer.from(numbers.buffer);
const word = (value: number) => bytesOf(Uint32Array.of(value));
const long = (value: number) => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string) => Buffer.concat([long(Buffer.byteLength(value)), Buffer.from(value)]);

function encode(value: unknown): { type: number; bytes: Buffer } {
  if (typeof value === "string") return { type: TYPE.string, bytes: text(value) };
  if (Number.isInteger(value)) return { type: TYPE.uint32, bytes: word(value) };
  if (typeof value === "number") return { type: TYPE.float32, bytes: bytesOf(Float32Array.of(value)) };
  const items = value.map(encode);
  const type = typeof value[0] === "string" ? TYPE.string : TYPE.int32;
  return {
    type: TYPE.array,
    bytes: Buffer.concat([word(type), long(items.length), ...items.map((each) => each.bytes)]),
  };
}

/**
 * Writes a model that answers every prompt with `answer`. Its one layer does nothing, so the last token alone picks the
 * next: any other leads to the answer, and the answer to the end. It reads a byte as a token.
 */
export function writeTinyModel(path: string, answer: string) {
  const vocabulary = [
    ["<unk>", TOKEN.unknown],
    ["<s>", TOKEN.control],
    ["</s>", TOKEN.control],
    ...Array.from({ length: 256 }, (_, byte) => [`<0x${Buffer.of(byte).toString("hex").toUpperCase()}>`, TOKEN.byte]),
    ["▁", TOKEN.normal],
    [answer, TOKEN.added],
  ];
  const [end, said] = [2, vocabulary.length - 1];
  const matrix = (rows: number, cell = (_row: number, _column: number) => 0) => ({
    shape: [WIDTH, rows],
    values: Float32Array.from({ length: rows * WIDTH }, (_, at) => cell(Math.floor(at / WIDTH), at % WIDTH)),
  });
  const norm = { shape: [WIDTH], values: new Float32Array(WIDTH).fill(1) };
  const idle = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  const tensors = Object.entries({
    token_embd: matrix(vocabulary.length, (token, column) => Number(column === (token === said ? 1 : 0))),
    output: matrix(vocabulary.length, (token, column) => (token === [said, end][column] ? 20 : 0)),
    output_norm: norm,
    "blk.0.attn_norm": norm,
    "blk.0.ffn_norm": norm,
    ...Object.fromEntries(idle.map((name) => [`blk.0.${name}`, matrix(WIDTH)])),
  });
  const facts = Object.entries({
    "general.architecture": "llama",
    "general.file_type": 0,
    "llama.context_length": 131_072,
    "llama.embedding_length": WIDTH,
    "llama.feed_forward_length": WIDTH,
    "llama.block_count": 1,
    "llama.attention.head_count": 1,
    "llama.attention.head_count_kv": 1,
    "llama.attention.layer_norm_rms_epsilon": 1e-5,
    "tokenizer.ggml.model": "llama",
    "tokenizer.ggml.tokens": vocabulary.map(([token]) => token),
    "tokenizer.ggml.token_type": vocabulary.map(([, type]) => type),
    "tokenizer.ggml.bos_token_id": 1,
    "tokenizer.ggml.eos_token_id": end,
  });

  const parts = [Buffer.from("GGUF"), word(3), long(tensors.length), long(facts.length)];
  for (const [key, value] of facts) parts.push(text(key), word(encode(value).type), encode(value).bytes);
  let offset = 0;
  for (const [name, { shape, values }] of tensors) {
    parts.push(text(`${name}.weight`), word(shape.length), ...shape.map(long), word(0), long(offset));
    offset += values.byteLength;
  }
  const header = Buffer.concat(parts);
  const padding = Buffer.alloc((32 - (header.length % 32)) % 32);
  writeFileSync(path, Buffer.concat([header, padding, ...tensors.map(([, { values }]) => bytesOf(values))]));
}
