import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildApp, buildEngine } from './build.ts';
import { findElectron } from './electron.ts';
import { fail, isRoot, root, run, tool } from './shell.ts';
import { ensurePackages, HEADLESS_PACKAGES, hasDisplay, WINDOW_PACKAGES } from './system.ts';

const [task = ''] = process.argv.splice(2, 1);
const args = process.argv.slice(2);
const callerFolder = process.env.INIT_CWD ?? process.cwd();

function prepareWindow(): string {
  if (!hasDisplay)
    fail('There is no display to open a window on. The command line needs none: npm run -s cli -- --help');
  ensurePackages(WINDOW_PACKAGES);
  return findElectron();
}

async function openWindow(electron: string, env: Record<string, string> = {}): Promise<void> {
  // Chromium refuses to start its sandbox as root.
  const flags = isRoot ? ['--no-sandbox'] : [];
  const app = spawn(electron, [root, ...flags, ...args], {
    cwd: callerFolder,
    stdio: 'inherit',
    env: { ...process.env, ...env },
  });
  const [status] = await once(app, 'exit');
  process.exitCode = status ?? 1;
}

async function unit(): Promise<void> {
  ensurePackages(['zstd']);
  await buildEngine();
  run(process.execPath, tool('vitest/vitest.mjs', 'run', ...args));
}

async function e2e(): Promise<void> {
  ensurePackages(hasDisplay ? WINDOW_PACKAGES : [...WINDOW_PACKAGES, ...HEADLESS_PACKAGES]);
  await buildApp();
  const playwright = tool('@playwright/test/cli.js', 'test', ...args);
  const env = { STACKPIN_ELECTRON: findElectron() };
  if (hasDisplay) run(process.execPath, playwright, env);
  else run('xvfb-run', ['-a', '-s', '-screen 0 1600x1000x24', process.execPath, ...playwright], env);
}

const tasks: Record<string, () => Promise<void>> = {
  build: buildApp,
  unit,
  e2e,
  async start() {
    const electron = prepareWindow();
    await buildApp();
    await openWindow(electron);
  },
  async dev() {
    const electron = prepareWindow();
    await buildEngine();
    const server = await (await (await import('vite')).createServer()).listen();
    await openWindow(electron, { STACKPIN_DEV_URL: server.resolvedUrls?.local[0] ?? '' });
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
