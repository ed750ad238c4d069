// A report makes millions of these draws, and d3-random's take over ten times as long.

function logFactorial(k: number): number {
  if (k < 10) return k < 2 ? 0 : Math.log(k) + logFactorial(k - 1);
  return (k + 0.5) * Math.log(k) - k + 0.5 * Math.log(2 * Math.PI) + (1 / 12 - 1 / (360 * k * k)) / k;
}

function byInversion(random: () => number, n: number, p: number): number {
  const odds = p / (1 - p);
  let chance = Math.exp(n * Math.log1p(-p));
  let k = 0;
  for (let left = random(); left > chance && k < n; k++) {
    left -= chance;
    chance *= (odds * (n - k)) / (k + 1);
  }
  return k;
}

/** Hörmann's transformed rejection with squeeze (BTRS), which needs n × p of 10 or more. */
function byRejection(random: () => number, n: number, p: number): number {
  const deviation = Math.sqrt(n * p * (1 - p));
  const b = 1.15 + 2.53 * deviation;
  const a = -0.0873 + 0.0248 * b + 0.01 * p;
  for (;;) {
    const u = random() - 0.5;
    const v = random();
    const edge = 0.5 - Math.abs(u);
    const k = Math.floor(((2 * a) / edge + b) * u + n * p + 0.5);
    if (k < 0 || k > n) continue;
    if (edge >= 0.07 && v <= 0.92 - 4.2 / b) return k;
    const mode = Math.floor((n + 1) * p);
    const height = logFactorial(mode) + logFactorial(n - mode) - logFactorial(k) - logFactorial(n - k);
    const hat = ((2.83 + 5.1 / b) * deviation) / (a / (edge * edge) + b);
    if (Math.log(v * hat) <= height + (k - mode) * Math.log(p / (1 - p))) return k;
  }
}

/** The number of successes in n trials of chance p. */
export function binomial(random: () => number, n: number, p: number): number {
  if (p > 0.5) return n - binomial(random, n, 1 - p);
  if (n === 0 || p === 0) return 0;
  return n * p < 10 ? byInversion(random, n, p) : byRejection(random, n, p);
}
