import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS } from '../shared/api/channels.ts';
import type { AppEvent, Bridge } from '../shared/api/index.ts';

const bridge: Bridge = {
  call: (name, input, job) => ipcRenderer.invoke(CHANNELS.call, name, input, job),
  pathOf: (file) => ipcRenderer.invoke(CHANNELS.drop, webUtils.getPathForFile(file)),
  onEvent(listener) {
    const forward = (_: unknown, event: AppEvent): void => listener(event);
    ipcRenderer.on(CHANNELS.event, forward);
    return () => ipcRenderer.off(CHANNELS.event, forward);
  },
};

contextBridge.exposeInMainWorld('stackpin', bridge);
