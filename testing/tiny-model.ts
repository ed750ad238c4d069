import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { convertModel } from '../electron/providers/embedded/convert.ts';
import { seededHash } from '../shared/stats/seeded.ts';

const WIDTH = 64;

/** GPT-2's alphabet, which has a printable character for each byte. */
function byteTokens() {
  let spare = 256;
  const printable = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  return Array.from({ length: 256 }, (_, byte) => String.fromCodePoint(printable(byte) ? byte : spare++));
}

/** A one-layer model with random weights, through the real converter. It writes nonsense, but llama.cpp really runs it. */
export async function writeTinyModel(folder) {
  const tokens = ['<|im_start|>', '<|im_end|>', ...byteTokens(), 'th'];
  const matrices = ['self_attn.q', 'self_attn.k', 'self_attn.v', 'self_attn.o', 'mlp.gate', 'mlp.up', 'mlp.down'];
  const shapes = [
    ['embed_tokens', [tokens.length, WIDTH]],
    ...['norm', 'layers.0.input_layernorm', 'layers.0.post_attention_layernorm'].map((name) => [name, [WIDTH]]),
    ...matrices.map((name) => [`layers.0.${name}_proj`, [WIDTH, WIDTH]]),
  ];
  let bytes = 0;
  const index = JSON.stringify(
    Object.fromEntries(
      shapes.map(([name, shape]) => {
        const start = bytes;
        bytes += 2 * shape.reduce((a, b) => a * b);
        return [`model.${name}.weight`, { dtype: 'BF16', shape, data_offsets: [start, bytes] }];
      }),
    ),
  );
  const weights = Uint16Array.from({ length: bytes / 2 }, (_, i) => 0x3d00 | (seededHash(i) & 0x80ff));
  writeFileSync(
    join(folder, 'model.safetensors'),
    Buffer.concat([
      Buffer.from(BigUint64Array.of(BigInt(index.length)).buffer),
      Buffer.from(index),
      Buffer.from(weights.buffer),
    ]),
  );
  const files = {
    'config.json': {
      num_hidden_layers: 1,
      num_attention_heads: 1,
      num_key_value_heads: 1,
      hidden_size: WIDTH,
      intermediate_size: WIDTH,
      max_position_embeddings: 4096,
      rope_theta: 10000,
      rms_norm_eps: 1e-5,
      bos_token_id: 0,
      eos_token_id: 1,
    },
    'tokenizer.json': {
      model: { vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges: ['t h'] },
      added_tokens: [{ id: 0 }, { id: 1 }],
    },
    'tokenizer_config.json': {
      chat_template:
        "{% for m in messages %}<|im_start|>{{ m['role'] }}\n{{ m['content'] }}<|im_end|>{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}",
    },
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), JSON.stringify(content));
  const path = join(folder, 'tiny.gguf');
  await convertModel(folder, path, () => {});
  return path;
}
