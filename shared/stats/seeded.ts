/** A 32-bit hash of its parts (FNV-1a with Murmur3's finaliser). Samples and call seeds rest on it, so it must not change. */
export function seededHash(...parts: (string | number)[]): number {
  const text = parts.join('\u0000');
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

export function seededShuffle<T>(items: readonly T[], seed: string | number, keyOf: (item: T) => string | number): T[] {
  return items
    .map((item) => ({ item, rank: seededHash(seed, keyOf(item)) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}
