import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildApp, buildEngine } from './build.ts';
import { findElectron } from './electron.ts';
import { remakeExample } from './example.ts';
import { buildTarball, packageApp } from './package.ts';
import { fail, root, run, tool } from './shell.ts';
import { ensurePackages, HEADLESS_PACKAGES, hasDisplay, WINDOW_PACKAGES } from './system.ts';
import { openWindow, prepareWindow } from './window.ts';

const [task = ''] = process.argv.splice(2, 1);
const args = process.argv.slice(2);
const callerFolder = process.env.INIT_CWD ?? process.cwd();

const CLI = 'npm run -s cli --';

async function unit(): Promise<void> {
  ensurePackages(['zstd']);
  await buildEngine();
  run(process.execPath, tool('vitest/vitest.mjs', 'run', ...args));
}

/** Runs a Node script that drives the window, on a virtual display if there is no real one. */
async function withElectron(script: string[]): Promise<void> {
  ensurePackages(hasDisplay ? WINDOW_PACKAGES : [...WINDOW_PACKAGES, ...HEADLESS_PACKAGES]);
  await buildApp();
  const env = { STACKPIN_ELECTRON: findElectron() };
  if (hasDisplay) run(process.execPath, script, env);
  else run('xvfb-run', ['-a', '-s', '-screen 0 1600x1000x24', process.execPath, ...script], env);
}

const e2e = (): Promise<void> => withElectron(tool('@playwright/test/cli.js', 'test', ...args));

const tasks: Record<string, () => Promise<void>> = {
  build: buildApp,
  prepare: buildTarball,
  package: () => packageApp(args),
  bench: () => withElectron([join(root, 'scripts', 'bench', 'index.ts'), ...args]),
  unit,
  e2e,
  example: remakeExample,
  async start() {
    const electron = prepareWindow(CLI);
    await buildApp();
    await openWindow(electron, callerFolder);
  },
  async dev() {
    const electron = prepareWindow(CLI);
    await buildEngine();
    const server = await (await (await import('vite')).createServer()).listen();
    await openWindow(electron, callerFolder, { STACKPIN_DEV_URL: server.resolvedUrls?.local[0] ?? '' });
    await server.close();
  },
  async cli() {
    await buildEngine();
    process.chdir(callerFolder);
    await import(pathToFileURL(join(root, 'dist', 'electron', 'cli.js')).href);
  },
  async test() {
    run(process.execPath, tool('@biomejs/biome/bin/biome', 'check', '--error-on-warnings', '.'));
    run(process.execPath, tool('typescript/bin/tsc'));
    await unit();
    await e2e();
  },
};

await (tasks[task] ?? fail(`No such task: ${task}`, 2))();
