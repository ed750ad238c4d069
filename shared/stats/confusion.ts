import { sum } from './proportion.ts';

/** The mean F1 of a confusion matrix, over the classes that either side uses. Null for an empty matrix. */
export function macroF1(matrix: number[][]): number | null {
  const scores = matrix.flatMap((row, i) => {
    const uses = sum(row, (count) => count) + sum(matrix, (other) => other[i] ?? 0);
    return uses === 0 ? [] : (2 * (row[i] ?? 0)) / uses;
  });
  return scores.length === 0 ? null : sum(scores, (score) => score) / scores.length;
}
