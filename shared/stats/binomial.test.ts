import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';
import { randomLcg } from 'd3-random';
import { expect, test } from 'vitest';
import { binomial } from './binomial.ts';

const DRAWS = 100_000;

test.each([
  [1, 0.5],
  [12, 0.9],
  [20, 0.5],
  [150, 0.2],
  [1000, 0.97],
  [500_000, 0.00001],
  [500_000, 0.3],
])('draws of %i trials at %f follow the exact distribution', (n, p) => {
  const random = randomLcg(1);
  const draws = Float64Array.from({ length: DRAWS }, () => binomial(random, n, p)).sort();
  const distances = [...new Set(draws)].map((k) => Math.abs((draws.lastIndexOf(k) + 1) / DRAWS - binomialCdf(k, n, p)));
  // Kolmogorov's bound at the 1% level.
  expect(Math.max(...distances)).toBeLessThan(1.63 / Math.sqrt(DRAWS));
});
