import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findElectron } from './electron.ts';
import { fail, isRoot, root } from './shell.ts';
import { ensurePackages, hasDisplay, WINDOW_PACKAGES } from './system.ts';

/** The Electron to open the app with. `command` is what to suggest where there is no display. */
export function prepareWindow(command: string): string {
  if (!hasDisplay) fail(`There is no display to open a window on. The command line needs none: ${command} --help`);
  ensurePackages(WINDOW_PACKAGES);
  return findElectron();
}

export async function openWindow(electron: string, cwd: string, env: Record<string, string> = {}): Promise<void> {
  // Chromium refuses to start its sandbox as root.
  const flags = isRoot ? ['--no-sandbox'] : [];
  // An editor's terminal may set this variable, which would turn Electron into Node.
  const app = spawn(electron, [root, ...flags, ...process.argv.slice(2)], {
    cwd,
    stdio: 'inherit',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, ...env },
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => app.kill(signal));
  const [status] = await once(app, 'exit');
  process.exitCode = status ?? 1;
}
