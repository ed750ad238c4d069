import type { Cluster, Counted } from '../stats/proportion.ts';
import { type RunData, slotOf } from './data.ts';

/** Totals a value over each post's records, and counts the posts that share a total. */
export class PostTotals {
  readonly #data: RunData;
  readonly #totals: Int32Array;
  readonly #sizes: Uint32Array;

  constructor(data: RunData) {
    this.#data = data;
    this.#totals = new Int32Array(data.sample.posts.length);
    this.#sizes = new Uint32Array(data.sample.posts.length);
  }

  add(unit: number, value: number): void {
    const post = this.#data.sample.posts[slotOf(this.#data, unit)] ?? 0;
    this.#totals[post] = (this.#totals[post] ?? 0) + value;
    this.#sizes[post] = (this.#sizes[post] ?? 0) + 1;
  }

  clusters(): Counted<Cluster>[] {
    const kinds = new Map<number, Counted<Cluster>>();
    this.#sizes.forEach((n, post) => {
      if (n === 0) return;
      const k = this.#totals[post] ?? 0;
      // Unique for each (n, k), since k lies between −n and n.
      const key = n * n + n + k;
      const kind = kinds.get(key);
      if (kind) kind.posts++;
      else kinds.set(key, { k, n, posts: 1 });
    });
    return [...kinds.values()].sort((a, b) => a.n - b.n || a.k - b.k);
  }
}
