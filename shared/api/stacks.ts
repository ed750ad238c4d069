import { z } from 'zod';
import { type SavedStack, stackSchema } from '../stack/stack.ts';
import { id, nothing, returning } from './operation.ts';

export interface StackTest {
  servedModel: string;
  raw: string;
  milliseconds: number;
}

export const stacksApi = {
  'stacks.list': returning<SavedStack[]>()('reader', nothing),
  'stacks.save': returning<number>()('main', stackSchema),
  'stacks.delete': returning<void>()('main', z.strictObject({ stack: id })),
  'stacks.test': returning<StackTest>()('main', stackSchema),
};
