import type { studiesApi } from '../../shared/api/studies.ts';
import { renderPrompt } from '../../shared/experiments/template.ts';
import { surfaceOf } from '../../shared/stack/surfaces.ts';
import { planRun } from '../runs/create.ts';
import { transact } from '../store/database.ts';
import { pairById } from '../store/pairs.ts';
import { insertRun, latestRunOf, updateStudy } from '../store/runs.ts';
import type { Handlers } from './context.ts';

export const studies: Handlers<typeof studiesApi> = {
  'studies.preview'({ db }, study) {
    const { pairIds, calls, design, identity } = planRun(db, study);
    const pair = pairById(db, pairIds[0] ?? 0);
    return {
      pairs: pairIds.length,
      calls,
      hosts: [...new Set(study.stacks.flatMap((stack) => surfaceOf(stack).hosts(stack)))],
      prompts: design.conditions.map((condition) => ({
        condition: condition.name,
        label: condition.label,
        prompt: renderPrompt(condition, pair),
      })),
      run: latestRunOf(db, identity),
    };
  },

  'studies.prepare'({ db }, { study, fresh }) {
    const plan = planRun(db, study);
    return transact(db, () => {
      const existing = fresh ? null : latestRunOf(db, plan.identity);
      if (existing === null) return insertRun(db, plan);
      updateStudy(db, existing, study);
      return existing;
    });
  },
};
