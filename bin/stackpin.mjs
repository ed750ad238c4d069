#!/usr/bin/env node
// The installed command. It keeps to old syntax, so that an old Node reaches the message below.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const NEEDED = 24;
const args = process.argv.slice(2);
const opensApp = args.length === 0 || (args.length === 1 && args[0].endsWith('.stackpin'));
const entry = new URL(opensApp ? '../dist/open.js' : '../dist/electron/cli.js', import.meta.url);

/** @returns {string | null} The Node that npm installed beside Stackpin. */
function installedNode() {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve('node/package.json'));
    const node = join(folder, 'bin', process.platform === 'win32' ? 'node.exe' : 'node');
    return existsSync(node) ? node : null;
  } catch (_) {
    return null;
  }
}

if (Number.parseInt(process.versions.node, 10) >= NEEDED) {
  import(entry.href);
} else {
  const node = installedNode();
  if (!node) {
    console.error(
      `Stackpin needs Node ${NEEDED} or newer, and this is Node ${process.versions.node}. Get it from nodejs.org.`,
    );
    process.exit(1);
  }
  // Ctrl+C reaches the child too, which pauses its run before it ends.
  process.on('SIGINT', () => {});
  const { status } = spawnSync(node, [fileURLToPath(entry), ...args], { stdio: 'inherit' });
  process.exit(status === null ? 1 : status);
}
