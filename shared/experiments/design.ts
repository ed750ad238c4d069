import { InputError } from '../errors.ts';
import type { Study } from '../study.ts';
import type { Condition, Design } from './experiment.ts';
import { EXPERIMENTS } from './index.ts';
import { knownPlaceholders, placeholdersIn } from './template.ts';

function withTemplate(condition: Condition, own: string | undefined): Condition {
  const template = (own ?? condition.template).trimEnd();
  if (!template) throw new InputError(`The template for "${condition.name}" is empty.`);
  const known = knownPlaceholders(condition);
  const unknown = placeholdersIn(template).find((name) => !known.includes(name));
  if (unknown) {
    const choices = known.map((name) => `{${name}}`).join(', ');
    throw new InputError(
      `The template for "${condition.name}" has the unknown placeholder {${unknown}}. It can use ${choices}.`,
    );
  }
  return { ...condition, template };
}

export function designOf(study: Study): Design {
  const experiment = EXPERIMENTS[study.experiment];
  const offered = experiment.conditions(study);
  const names = offered.map(({ name }) => name);
  const unknown = [...(study.conditions ?? []), ...Object.keys(study.templates ?? {})].find(
    (name) => !names.includes(name),
  );
  if (unknown !== undefined) {
    throw new InputError(
      `The ${study.experiment} experiment has no condition "${unknown}". It has ${names.join(', ')}.`,
    );
  }
  const conditions = offered
    .filter(({ name, optional }) => study.conditions?.includes(name) ?? !optional)
    .map((condition) => withTemplate(condition, study.templates?.[condition.name]));
  const chosen = conditions.map(({ name }) => name);
  const contrasts = experiment.contrasts(chosen).filter((sides) => sides.every((name) => chosen.includes(name)));
  return { turns: experiment.turns, conditions, contrasts };
}

/** The calls that one stack makes for one pair. */
export const callsPerPair = (study: Study, design: Design): number =>
  study.replicates * design.conditions.length * design.turns;

export const conditionLabel = (design: Design, condition: string): string =>
  design.conditions.find(({ name }) => name === condition)?.label ?? condition;
