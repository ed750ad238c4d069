import type { Outcome } from './outcomes.ts';

export const NOT_REPORTED = 'not reported';

export interface AuditRecord {
  id: number;
  stack: string;
  condition: string;
  pair: string;
  replicate: number;
  turn: number;
  platform: string;
  community: string;
  prompt: string;
  /** Null when the call failed. */
  raw: string | null;
  servedModel: string;
  outcome: Outcome;
  boundary: boolean;
  rule: string;
  parserVersion: number;
  error: string | null;
  finishReason: string | null;
  requestId: string | null;
  inputTokens: number | null;
  outputTokens: number | null;
  milliseconds: number;
  attempts: number;
  createdAt: number;
}
