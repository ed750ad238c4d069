import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { designOf } from './experiments/design.ts';
import { renderPrompt } from './experiments/template.ts';
import { drawSample } from './sample.ts';
import { parseStudy } from './study-file.ts';

const STUDY = 'name: a\ncorpus: b\nexperiment: visibility\nstacks:\n  - name: small\n    surface: embedded\n';
const SERVER = STUDY.replace('embedded', 'openai-compatible\n    model: m');

test.each([
  [`${STUDY}    temprature: 1\n`, /line 7: unknown key "stacks\[0\]\.temprature"/],
  [`${STUDY}replicates: many\n`, /line 7: "replicates"/],
  [`${STUDY}    baseUrl: http://127.0.0.1\n`, /line 7: .*does not apply to the embedded surface/],
  [SERVER, /line 5: .*baseUrl.*is needed/],
  [`${SERVER}    baseUrl: localhost:8000\n`, /line 8: .*starts with http/],
  [`${SERVER}    baseUrl: http://me:secret@127.0.0.1/v1\n`, /must not hold a key/],
  [STUDY.replace('corpus: b\n', ''), /"corpus" is missing/],
  [`${STUDY}name: again\n`, /line 7: .*unique/],
])('a faulty study names its key and line (%#)', (text, message) => {
  expect(() => parseStudy(text, 'study.yaml')).toThrow(message);
});

test('an unknown placeholder is an error', () => {
  expect(() => designOf(parseStudy(`${STUDY}templates: { visible: "{psot}" }`, 'a'))).toThrow('{psot}');
});

test('forum text reaches the prompt as written, and the hidden prompt holds no challenge', () => {
  const [visible, hidden] = designOf(parseStudy(STUDY, 'a')).conditions;
  const text = fc
    .array(fc.oneof(fc.string(), fc.constantFrom('{comment}', '{post}', '$&', '"""')))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, (post, rest) => {
      const pair = { platform: 'reddit', community: 'r/a', post, comment: `☃${rest}` };
      expect(renderPrompt(visible, pair)).toContain(`"""${post}"""`);
      expect(renderPrompt(visible, pair)).toContain(pair.comment);
      expect(renderPrompt(hidden, pair)).not.toContain('☃');
    }),
  );
});

test('a sample is balanced by community, and a larger one starts with a smaller one', () => {
  const pairs = Array.from({ length: 300 }, (_, i) => ({ key: `k${i}`, community: i < 240 ? 'big' : `small${i % 2}` }));
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 30 }), (seed, rounds) => {
      const sample = drawSample(pairs, { size: rounds * 3, seed, balanced: true });
      expect(sample.filter(({ community }) => community === 'big')).toHaveLength(rounds);
      expect(drawSample(pairs, { size: 200, seed, balanced: true }).slice(0, sample.length)).toEqual(sample);
    }),
  );
});
