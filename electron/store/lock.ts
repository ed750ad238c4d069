import { existsSync, realpathSync, rmSync } from 'node:fs';
import Database from 'better-sqlite3';
import type { Db } from './database.ts';

// The system drops a file lock when its process dies, so an owner that was killed needs no time-out.
const lockPath = (db: Db, name: string): string => `${realpathSync(db.name)}-${name}.lock`;

function lockFile(path: string, timeout: number): Db | null {
  const file = new Database(path, { timeout });
  try {
    file.pragma('journal_mode = MEMORY');
    file.exec('BEGIN EXCLUSIVE');
    return file;
  } catch (error) {
    file.close();
    if ((error as { code?: string }).code === 'SQLITE_BUSY') return null;
    throw error;
  }
}

/** Takes a named lock on the workspace, across processes and threads. Returns its release, or null if it is held. */
export function tryLock(db: Db, name: string): (() => void) | null {
  const path = lockPath(db, name);
  // Long enough to outlast another process's look at the lock.
  const file = lockFile(path, 250);
  if (!file) return null;
  return () => {
    file.close();
    rmSync(path, { force: true });
  };
}

export function isLocked(db: Db, name: string): boolean {
  const path = lockPath(db, name);
  return existsSync(path) && lockFile(path, 0)?.close() === undefined;
}
