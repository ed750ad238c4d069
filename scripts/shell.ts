import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const root: string = join(import.meta.dirname, '..');
export const isRoot: boolean = process.getuid?.() === 0;

export function fail(message: string, status = 1): never {
  console.error(message);
  process.exit(status);
}

/** Runs a program in the project's folder, and ends this one if it fails. */
export function run(program: string, args: string[], env: Record<string, string> = {}): void {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', env: { ...process.env, ...env } });
  if (error) fail(`${program} could not be started: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export const succeeds = (program: string, args: string[]): boolean => spawnSync(program, args).status === 0;

/** The arguments with which Node runs a script of an installed package. */
export const tool = (script: string, ...args: string[]): string[] => [join(root, 'node_modules', script), ...args];
