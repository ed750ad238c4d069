/** Why a stack may not add to its records, if the software behind it is no longer what made them. */
export function environmentChange(before: Record<string, string>, now: Record<string, string>): string | null {
  const changed = Object.keys(before).filter((fact) => before[fact] !== now[fact]);
  if (changed.length === 0) return null;
  const changes = changed.map((fact) => `${fact} was ${before[fact]} and is now ${now[fact] ?? 'not reported'}`);
  return `Since this run began, ${changes.join('; ')}. One cell cannot hold both, so put that back and resume, or start a new run.`;
}
