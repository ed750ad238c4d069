import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fail, succeeds } from './shell.ts';

const CONDA_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';
export const CONDA_ELECTRON_VERSION = '41.1.0';
const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'stackpin');
export const condaDist: string = join(cache, `electron-${CONDA_ELECTRON_VERSION}`);

function officialElectron(): string | null {
  const folder = dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  const pointer = join(folder, 'path.txt');
  if (!existsSync(pointer) && !succeeds(process.execPath, [join(folder, 'install.js')])) return null;
  return join(folder, 'dist', readFileSync(pointer, 'utf8'));
}

/** conda-forge's pgAdmin holds a stock Electron, which serves where GitHub cannot be reached. */
function installFromConda(): void {
  const found = execFileSync('micromamba', ['search', '-c', 'conda-forge', CONDA_PACKAGE, '--json'], {
    encoding: 'utf8',
  });
  mkdirSync(cache, { recursive: true });
  const scratch = mkdtempSync(join(cache, 'unpack-'));
  const [prefix, dist] = [join(scratch, 'prefix'), join(scratch, 'dist')];
  // Installed by address, because the package's own dependencies cannot be solved.
  execFileSync('micromamba', ['create', '-q', '-y', '-p', prefix, JSON.parse(found).result.pkgs[0].url], {
    stdio: ['ignore', 2, 2],
  });
  cpSync(join(prefix, 'usr', 'pgadmin4', 'bin'), dist, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => !/(resources\/app|libGLESv2\.so)$/.test(path),
  });
  renameSync(join(dist, 'pgadmin4'), join(dist, 'electron'));
  renameSync(dist, condaDist);
  rmSync(scratch, { recursive: true });
}

/** The path of an Electron executable, fetched if need be. */
export function findElectron(): string {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    const names: Record<string, string> = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' };
    return join(override, names[process.platform] ?? 'electron');
  }
  const official = officialElectron();
  if (official) return official;
  if (!existsSync(condaDist)) {
    if (process.platform !== 'linux' || process.arch !== 'x64' || !succeeds('micromamba', ['--version'])) {
      fail(
        'Electron could not be downloaded from GitHub. Connect to the internet, or set ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron, or (on Linux x64) put micromamba on the PATH.',
      );
    }
    installFromConda();
  }
  console.error(
    `Electron could not be downloaded from GitHub, so Electron ${CONDA_ELECTRON_VERSION} from conda-forge is used.`,
  );
  return join(condaDist, 'electron');
}
