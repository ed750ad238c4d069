import type { Action } from './outcomes.ts';

export interface Pair {
  id: string;
  platform: string;
  community: string;
  post: string;
  comment: string;
  /** What the real author did, when known. */
  label: Action | null;
  authorReplied: boolean | null;
}

export interface ImportSummary {
  pairs: number;
  posts: number;
  comments: number;
  skipped: Record<string, number>;
}

export interface CorpusOrigin extends ImportSummary {
  /** File names without their folders, which may name a person. */
  files: string[];
  modelWritten: boolean;
}

export interface Corpus {
  id: number;
  name: string;
  hash: string;
  origin: CorpusOrigin;
  createdAt: number;
}
