import { existsSync } from 'node:fs';
import { dialog } from 'electron';
import type { HandlersOf } from '../../shared/api/index.ts';
import type { shellApi } from '../../shared/api/shell.ts';
import { InputError } from '../../shared/errors.ts';
import { recentWorkspaces } from '../settings.ts';
import type { Desk } from './desk.ts';

const WORKSPACE_FILES = [{ name: 'Stackpin workspace', extensions: ['stackpin'] }];
const DIALOG_KINDS = {
  file: ['openFile'],
  files: ['openFile', 'multiSelections'],
  folder: ['openDirectory', 'createDirectory'],
} as const;

export const shellOperations: HandlersOf<typeof shellApi, Desk> = {
  'workspace.info': (desk) => ({
    path: desk.session.path,
    name: desk.name,
    recent: recentWorkspaces().filter((path) => path !== desk.session.path),
  }),

  async 'workspace.create'(desk) {
    const chosen = await shellOperations['files.chooseTarget'](desk, {
      title: 'New workspace',
      name: 'Audit.stackpin',
      filters: WORKSPACE_FILES,
    });
    if (!chosen) return;
    const path = chosen.endsWith('.stackpin') ? chosen : `${chosen}.stackpin`;
    if (existsSync(path))
      throw new InputError(
        `${path} already exists, and a workspace is never overwritten. Open it, or choose another name.`,
      );
    await desk.openWorkspace(path);
  },

  async 'workspace.open'(desk, input) {
    const path =
      input.path ??
      (
        await shellOperations['files.choose'](desk, {
          title: 'Open a workspace',
          kind: 'file',
          filters: WORKSPACE_FILES,
        })
      )[0];
    if (!path) return;
    if (!existsSync(path)) throw new InputError(`${path} no longer exists.`);
    await desk.openWorkspace(path);
  },

  async 'files.choose'(desk, { title, kind, filters }) {
    const { filePaths } = await dialog.showOpenDialog(desk.window, {
      title,
      filters,
      properties: [...DIALOG_KINDS[kind]],
    });
    for (const path of filePaths) desk.chosenPaths.add(path);
    return filePaths;
  },

  async 'files.chooseTarget'(desk, { title, name, filters }) {
    const { filePath } = await dialog.showSaveDialog(desk.window, {
      title,
      filters,
      defaultPath: name.replace(/[\\/:*?"<>|]/g, '-'),
    });
    if (filePath) desk.chosenPaths.add(filePath);
    return filePath || null;
  },

  'jobs.cancel': (desk, { job }) => desk.jobs.get(job)?.abort(),
};
