import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';
import { randomLcg } from 'd3-random';
import { binomial } from './binomial.ts';
import { type Counted, type Difference, sum } from './proportion.ts';

export const RESAMPLES = 5000;
export const BOOTSTRAP_SEED = 42;
/** About how many single posts can be drawn in the time of one binomial count. */
const POSTS_PER_DRAW = 16;

/** One post's `n` matched records, and by how many events side a leads among them. */
export interface PairedCluster {
  lead: number;
  n: number;
}

export function mcnemarExact(aOnly: number, bOnly: number): number {
  return aOnly === bOnly ? 1 : Math.min(1, 2 * binomialCdf(Math.min(aOnly, bOnly), aOnly + bOnly, 0.5));
}

/** McNemar's test on as many discordant records as the posts are worth. With one record a post it is the exact test. */
export function clusteredMcnemar(aOnly: number, bOnly: number, clusters: Counted<PairedCluster>[]): number {
  const designEffect = sum(clusters, (c) => c.lead ** 2 * c.posts) / (aOnly + bOnly);
  if (!(designEffect > 1)) return mcnemarExact(aOnly, bOnly);
  const fewer = Math.round(Math.min(aOnly, bOnly) / designEffect);
  return mcnemarExact(fewer, fewer + Math.round(Math.abs(aOnly - bOnly) / designEffect));
}

function quantile(sorted: Float64Array, p: number): number {
  const position = p * (sorted.length - 1);
  const [below = 0, above = below] = sorted.subarray(Math.floor(position));
  return below + (position % 1) * (above - below);
}

type Resampler = (kinds: Counted<PairedCluster>[], posts: number, random: () => number) => () => number;

const postByPost: Resampler = (kinds, posts, random) => {
  const column = (key: keyof PairedCluster): Int32Array =>
    new Int32Array(kinds.flatMap((kind) => Array(kind.posts).fill(kind[key])));
  const leads = column('lead');
  const sizes = column('n');
  return () => {
    let lead = 0;
    let n = 0;
    for (let i = 0; i < posts; i++) {
      const post = Math.floor(random() * posts);
      lead += leads[post] ?? 0;
      n += sizes[post] ?? 0;
    }
    return lead / n;
  };
};

/** The same resample, drawn as multinomial counts so that its cost does not grow with the records. */
const kindByKind: Resampler = (kinds, posts, random) => () => {
  let toDraw = posts;
  let pool = posts;
  let lead = 0;
  let n = 0;
  for (const kind of kinds) {
    const drawn = binomial(random, toDraw, kind.posts / pool);
    lead += drawn * kind.lead;
    n += drawn * kind.n;
    toDraw -= drawn;
    pool -= kind.posts;
  }
  return lead / n;
};

/** A percentile bootstrap over posts. */
export function pairedBootstrap(clusters: Counted<PairedCluster>[]): Difference {
  // A fixed order makes the interval independent of the order in which records arrived.
  const kinds = clusters.toSorted((a, b) => a.n - b.n || a.lead - b.lead);
  const posts = sum(kinds, (c) => c.posts);
  const resampler = posts < POSTS_PER_DRAW * kinds.length ? postByPost : kindByKind;
  const deltas = new Float64Array(RESAMPLES).map(resampler(kinds, posts, randomLcg(BOOTSTRAP_SEED))).sort();
  const delta = sum(kinds, (c) => c.lead * c.posts) / sum(kinds, (c) => c.n * c.posts);
  return { delta, low: quantile(deltas, 0.025), high: quantile(deltas, 0.975) };
}

/** Holm's step-down adjustment, in the order given. */
export function holm(ps: number[]): number[] {
  const adjusted = [...ps];
  let floor = 0;
  for (const [rank, [index, p]] of [...ps.entries()].sort((a, b) => a[1] - b[1]).entries()) {
    floor = Math.max(floor, Math.min(1, (ps.length - rank) * p));
    adjusted[index] = floor;
  }
  return adjusted;
}
