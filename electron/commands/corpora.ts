import type { Command } from 'commander';
import { plural } from '../../shared/format.ts';
import { corpusNamed } from '../store/corpora.ts';
import { iteratePairs } from '../store/pairs.ts';
import { perform } from '../workbench/index.ts';
import { print, printJson, withWorkspace } from './support.ts';

export function addCorpusCommands(program: Command): void {
  program
    .command('import')
    .description('make a corpus from files')
    .argument('<path...>')
    .requiredOption('--name <name>', 'the name by which studies refer to it')
    .option('--json', 'print the counts as JSON')
    .action((paths: string[], options: { name: string; json?: boolean }) =>
      withWorkspace(program, async (context) => {
        const { origin } = await perform(context, 'corpora.import', { paths, name: options.name });
        const { pairs, posts, comments, skipped } = origin;
        await (options.json
          ? printJson({ pairs, posts, comments, skipped })
          : print(`Imported ${plural(pairs, 'pair')} as "${options.name}".\n`));
      }),
    );

  program
    .command('starter')
    .description('add the model-written starter corpus')
    .action(() =>
      withWorkspace(program, async (context) => {
        const { name, origin } = await perform(context, 'corpora.addStarter', undefined);
        await print(`"${name}" has ${plural(origin.pairs, 'model-written pair')}.\n`);
      }),
    );

  program
    .command('pairs')
    .description("print a corpus's pairs as JSON Lines")
    .argument('<name>')
    .action((name: string) =>
      withWorkspace(program, async ({ db }) => {
        for (const pair of iteratePairs(db, corpusNamed(db, name).id)) await printJson(pair);
      }),
    );
}
