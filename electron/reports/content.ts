import type { Audit } from '../../shared/audit/audit.ts';
import type { Report } from '../../shared/report/index.ts';
import type { Run } from '../../shared/run.ts';

/** What every report format is made from, all read from one state of the workspace. */
export interface Content {
  run: Run;
  report: Report;
  audit: Audit;
}
