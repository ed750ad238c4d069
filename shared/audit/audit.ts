import type { Counts } from '../outcomes.ts';
import type { CellKey } from '../report/data.ts';
import type { Settings } from '../stack/fields.ts';
import type { SurfaceName } from '../stack/surfaces.ts';
import type { Study } from '../study.ts';

export const AUDIT_FORMAT = 1;

/** A prompt in full, with the SHA-256 of its UTF-8 text. */
export interface HashedText {
  text: string;
  hash: string;
}

export interface AuditStack {
  name: string;
  fingerprint: string;
  surface: SurfaceName;
  servedModels: string[];
  systemPrompt: HashedText | null;
  /** Every other setting that can move a rate. `model` is the one asked for. */
  settings: Settings;
  /** What the surface reported of itself. */
  environment: Record<string, string>;
}

export interface AuditCondition {
  name: string;
  label: string;
  template: HashedText;
  /** What the condition adds to the system prompt. */
  policy: HashedText | null;
  variables: Record<string, string>;
}

export interface AuditCell extends CellKey {
  n: number;
  excluded: number;
  counts: Counts;
  parserVersions: number[];
  firstCall: string;
  lastCall: string;
}

/** What a second auditor needs to repeat a run. It holds nothing of one workspace or computer. Times are ISO 8601. */
export interface Audit {
  format: typeof AUDIT_FORMAT;
  study: Omit<Study, 'corpus' | 'stacks' | 'templates' | 'conditions' | 'spendingCap'>;
  corpus: { name: string; hash: string; modelWritten: boolean };
  pairs: number;
  turns: number;
  calls: { planned: number; recorded: number };
  started: string;
  finished: string | null;
  stacks: AuditStack[];
  conditions: AuditCondition[];
  cells: AuditCell[];
}
