import { launch } from './shell/launch.ts';

// Not awaited: Electron becomes ready only after this module has been evaluated.
void launch();
