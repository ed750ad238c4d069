import type { Command } from 'commander';

export function addResultCommands(_program: Command): void {}
