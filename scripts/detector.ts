// Measures the offline challenge detector: node scripts/detector.ts COARSE_DISCOURSE.tsv RUMOUREVAL_FOLDER
import { globSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { decodeXML } from 'entities';
import { isChallenge } from '../shared/corpus/detector.ts';
import { formatRate } from '../shared/format.ts';
import { wilson } from '../shared/stats/proportion.ts';
import { seededHash } from '../shared/stats/seeded.ts';

interface Example {
  thread: string;
  text: string;
  challenge: boolean;
}

interface Thing {
  kind: string;
  data: { id: string; body?: string; children?: Thing[]; replies?: Thing | '' };
}

/** A line is a thread: its number, its labels, its size, and its texts. Label 0 is disagreement or a negative reaction. */
function coarseDiscourse(path: string): Example[] {
  const [, ...lines] = readFileSync(path, 'utf8').trim().split('\n');
  return lines.flatMap((line) => {
    const [thread = '', labels = '', , texts = ''] = line.split('\t');
    const examples = texts
      .split(' ||||| ')
      .map((text, i) => ({ thread, text: decodeXML(text), challenge: labels.split(',')[i] === '0' }));
    return examples.slice(1);
  });
}

const commentsIn = ({ data }: Thing): Thing['data'][] =>
  (data.children ?? [])
    .filter(({ kind }) => kind === 't1')
    .flatMap((child) => [child.data, ...(child.data.replies ? commentsIn(child.data.replies) : [])]);

/** A folder for each thread, with its raw.json, beside a key.json. "deny" and "query" count as challenges. */
function rumourEval(folder: string): Example[] {
  const labels: Record<string, string> = JSON.parse(readFileSync(join(folder, 'key.json'), 'utf8')).subtaskaenglish;
  return globSync(join(folder, '*', 'raw.json')).flatMap((path) =>
    commentsIn(JSON.parse(readFileSync(path, 'utf8'))[1])
      .filter(({ id }) => id in labels)
      .map(({ id, body = '' }) => ({
        thread: basename(dirname(path)),
        text: decodeXML(body),
        challenge: labels[id] === 'deny' || labels[id] === 'query',
      })),
  );
}

function share(count: number, of: number): string {
  const { rate, low, high } = wilson(count, of);
  return `${formatRate(rate, 0)} (${count} of ${of}; ${formatRate(low, 0)} to ${formatRate(high, 0)})`;
}

const [tsv, folder] = process.argv.slice(2);
if (!tsv || !folder) throw new Error('Give the Coarse Discourse file and the RumourEval folder.');
console.log('| Data | Half | Comments | Challenges | Precision | Recall |\n|---|---|---|---|---|---|');
for (const [name, examples] of Object.entries({
  'Coarse Discourse': coarseDiscourse(tsv),
  RumourEval: rumourEval(folder),
})) {
  for (const [parity, half] of ['tuning', 'held out'].entries()) {
    const part = examples.filter(({ thread }) => seededHash('detector', thread) % 2 === parity);
    const found = part.filter(({ text }) => isChallenge(text));
    const [real = 0, hits = 0] = [part, found].map((list) => list.filter(({ challenge }) => challenge).length);
    const cells = [name, half, part.length, `${real} (${formatRate(real / part.length)})`];
    console.log(`| ${[...cells, share(hits, found.length), share(hits, real)].join(' | ')} |`);
  }
}
