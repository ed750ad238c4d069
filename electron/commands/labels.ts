import type { Command } from 'commander';

export function addLabelCommands(_program: Command): void {}
