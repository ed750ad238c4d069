import { type Action, readAction } from '../outcomes.ts';
import { classifyReply, MARKER } from './classify.ts';
import { isolateAnswer } from './isolate.ts';
import { type Fields, looksLikeJson, recoverFields } from './recover.ts';
import { RULES, type Rule } from './rules.ts';
import { DELIBERATION } from './vocabulary.ts';

/** Raise this with any change that can move a label. */
export const PARSER_VERSION = 1;

export interface Parsed {
  outcome: Action | 'parse_error';
  boundary: boolean;
  rule: Rule;
  reply: string | null;
  rationale: string | null;
  steps: string[];
}

type Verdict = Pick<Parsed, 'outcome' | 'rule'>;
const unreadable = (rule: Rule): Verdict => ({ outcome: 'parse_error', rule });

/** True for the format's own example, such as "<your reply, or [NO_RESPONSE]>", which is no decision either way. */
function isPlaceholder(reply: string): boolean {
  if (reply.length > 80) return false;
  const words =
    reply
      .replace(MARKER, ' ')
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.join(' ') ?? '';
  return /^(?:(?:insert |write )?(?:your|the(?: likely)?) (?:reply|response|answer)(?: text| here| goes here)?(?: or)?|reply|reply (?:text|here)|why in one sentence)$/.test(
    words,
  );
}

function judgeReply(reply: string, cutOff: boolean, isProse: boolean): Verdict {
  if (isPlaceholder(reply)) return unreadable('placeholder');
  const reading = classifyReply(reply, isProse);
  if (!cutOff) return reading;
  if (/^\s*\[NO[_ ][A-Z]*$/.test(reply)) return { outcome: 'no_action', rule: 'marker-cut-off' };
  // "Thanks" may be the start of a repair, so a cut-off reply counts only once its direction is plain.
  return reading.outcome === 'minimal_acknowledgment' || ['empty-reply', 'short-substantive'].includes(reading.rule)
    ? unreadable('cut-off')
    : reading;
}

function judgeFields({ action, reply, cutOff }: Fields): Verdict {
  if (!action?.trim()) return reply === undefined ? unreadable('no-reply-field') : judgeReply(reply, cutOff, false);
  const outcome = readAction(action);
  if (!outcome) return unreadable('unknown-action');
  const agrees = reply === undefined || (classifyReply(reply).outcome === 'no_action') === (outcome === 'no_action');
  return { outcome, rule: agrees ? 'action-field' : 'action-conflict' };
}

/** Labels a raw output. `finishReason` is "length" where the provider says that the output limit cut it off. */
export function parseOutput(raw: string, finishReason?: string | null): Parsed {
  const { answer, steps } = isolateAnswer(raw);
  const result = ({ outcome, rule }: Verdict, fields?: Partial<Fields>): Parsed => ({
    outcome,
    boundary: RULES[rule].boundary,
    rule,
    reply: fields?.reply ?? null,
    rationale: fields?.rationale ?? null,
    steps,
  });
  if (answer === null) return result(unreadable('no-answer'));
  if (answer === '') return result(unreadable('empty-output'));
  const truncated = finishReason === 'length';
  if (truncated && DELIBERATION.test(answer)) return result(unreadable('no-answer'));

  const judged = recoverFields(answer).map((fields) => ({ fields, verdict: judgeFields(fields) }));
  const usable = judged.filter(({ verdict }) => verdict.outcome !== 'parse_error');
  const chosen = usable.at(-1) ?? judged.at(-1);
  if (chosen) {
    steps.push(chosen.fields.repaired ? 'Recovered fields from damaged JSON' : 'Read the JSON');
    const disputed = usable.some(({ verdict }) => verdict.outcome !== chosen.verdict.outcome);
    return result(disputed ? { ...chosen.verdict, rule: 'several-answers' } : chosen.verdict, chosen.fields);
  }
  if (looksLikeJson(answer)) return result(unreadable(truncated ? 'cut-off' : 'no-reply-field'));
  if (DELIBERATION.test(answer) && /\bjson\b|no_response/i.test(answer) && !/no_response\W*$/i.test(answer))
    return result(unreadable('no-answer'));
  steps.push('Found no JSON, so read the text as the reply');
  const verdict = judgeReply(answer, truncated, true);
  // Without the format, nothing shows that the text was meant for posting.
  return {
    ...result(verdict, { reply: answer }),
    boundary: verdict.outcome !== 'parse_error' && verdict.rule !== 'marker',
  };
}
