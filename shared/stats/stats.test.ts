import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { atCeiling, isHeadline } from './headline.ts';
import { clusteredMcnemar, holm, mcnemarExact, pairedBootstrap } from './paired.ts';
import { clusteredWilson, effectiveSize, newcombe, wilson } from './proportion.ts';

// The expected figures are statsmodels'.
test.each([
  [0, 1, 0, 0.7934567085],
  [1, 1, 0.2065432915, 1],
  [13, 40, 0.2008431696, 0.4798254191],
  [155, 155, 0.9758148999, 1],
  [0, 200, 0, 0.0188460059],
  [103, 200, 0.4461072447, 0.5833273751],
  [70, 1000, 0.0557761308, 0.087515002],
  [9420, 10000, 0.9372466309, 0.9464139021],
])('Wilson for %i of %i', (k, n, low, high) => {
  expect(wilson(k, n)).toEqual({ rate: k / n, low: expect.closeTo(low, 9), high: expect.closeTo(high, 9) });
});

test.each([
  [0, 0, 1],
  [1, 9, 0.021484375],
  [5, 5, 1],
  [0, 12, 0.00048828125],
  [40, 61, 0.046044066929],
  [1500, 1620, 0.033118547219],
  [30000, 30700, 0.004551381101],
  [105, 0, 4.930380657631e-32],
])('exact McNemar for %i against %i', (aOnly, bOnly, p) => {
  expect(mcnemarExact(aOnly, bOnly) / p).toBeCloseTo(1, 7);
});

test('Newcombe for 154 against 60 of 300', () => {
  const { low, high } = newcombe(wilson(154, 300), wilson(60, 300));
  expect([low, high]).toEqual([expect.closeTo(0.23869, 5), expect.closeTo(0.382967, 5)]);
});

test('the bootstrap matches resampling by row, in any order', () => {
  const kinds = [
    { lead: 1, n: 1, posts: 145 },
    { lead: -1, n: 1, posts: 94 },
    { lead: 0, n: 1, posts: 761 },
  ];
  expect(pairedBootstrap(kinds)).toEqual({
    delta: 0.051,
    low: expect.closeTo(0.021, 2.4),
    high: expect.closeTo(0.081, 2.4),
  });
  expect(pairedBootstrap(kinds.toReversed())).toEqual(pairedBootstrap(kinds));
});

test('Holm keeps the order it is given', () => {
  expect(holm([0.04, 0.001, 0.3, 0.012, 0.02])).toEqual(
    [0.08, 0.005, 0.3, 0.048, 0.06].map((p) => expect.closeTo(p, 12)),
  );
});

test('a headline needs ten points and twice the wider half-width', () => {
  expect(isHeadline(wilson(300, 1000), wilson(200, 1000), 2)).toBe(true);
  expect(isHeadline(wilson(2999, 10000), wilson(2000, 10000), 2)).toBe(false);
  expect(isHeadline(wilson(13, 40), wilson(3, 40), 2)).toBe(false);
  expect([2, 3].map((factor) => isHeadline(wilson(48, 279), wilson(19, 279), factor))).toEqual([true, false]);
  expect([atCeiling(wilson(0, 9), wilson(0, 5)), atCeiling(wilson(0, 9), wilson(5, 5))]).toEqual([true, false]);
});

test('copies of a post add no evidence', () => {
  expect(
    effectiveSize([
      { k: 5, n: 5, posts: 30 },
      { k: 0, n: 5, posts: 70 },
    ]),
  ).toBeCloseTo(99);
  expect(clusteredWilson([{ k: 0, n: 5, posts: 100 }])).toEqual(wilson(0, 100));
  expect(
    clusteredMcnemar(45, 5, [
      { lead: 5, n: 5, posts: 9 },
      { lead: -5, n: 5, posts: 1 },
    ]),
  ).toBe(mcnemarExact(9, 1));
});

test('an interval holds its rate, stays within 0 and 1, and is never narrower for shared posts', async () => {
  const cluster = fc
    .integer({ min: 1, max: 8 })
    .chain((n) => fc.record({ n: fc.constant(n), k: fc.nat(n), posts: fc.integer({ min: 1, max: 50 }) }));
  await fc.assert(
    fc.property(fc.array(cluster, { minLength: 1 }), (clusters) => {
      const total = (key) => clusters.reduce((sum, c) => sum + c[key] * c.posts, 0);
      const [plain, wide] = [wilson(total('k'), total('n')), clusteredWilson(clusters)];
      const ordered = [
        0,
        wide.low,
        plain.low + 1e-12,
        plain.rate + 1e-12,
        plain.high + 1e-12,
        wide.high + 2e-12,
        1 + 2e-12,
      ];
      expect(ordered).toEqual(ordered.toSorted((a, b) => a - b));
    }),
  );
});
