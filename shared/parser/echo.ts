import { MARKER } from './classify.ts';

const wordsOf = (text: string): string =>
  text
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join(' ') ?? '';
const PLACEHOLDER =
  /^(?:(?:insert |write )?(?:your|the(?: likely)?) (?:reply|response|answer)(?: text| here| goes here)?(?: or)?|reply|rationale|reply (?:text|here))$/;

/** True for a format's own example, such as "<your reply, or [NO_RESPONSE]>", which is no decision either way. */
export const isPlaceholder = (reply: string): boolean =>
  reply.length <= 80 && PLACEHOLDER.test(wordsOf(reply.replace(MARKER, ' ')));

/** True when every sentence of the reply is lifted from the instructions, as small models often do. */
export function echoesTemplate(reply: string, template: string): boolean {
  if (reply.length > template.length) return false;
  // A quoted phrase of several words is one that the template asks for.
  const unquoted = template.replace(/["“][^"”\n]*["”]/g, (quoted) => (quoted.split(' ').length > 2 ? ' ' : quoted));
  const instructions = ` ${wordsOf(unquoted)} `;
  const sentences = reply
    .split(/[.!?\n]+/)
    .map(wordsOf)
    .filter(Boolean);
  return (
    sentences.join(' ').split(' ').length >= 4 && sentences.every((sentence) => instructions.includes(` ${sentence} `))
  );
}
