// What the installed command runs to open the app.
import { openWindow, prepareWindow } from './window.ts';

await openWindow(prepareWindow('stackpin'), process.cwd());
