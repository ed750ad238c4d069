import { create } from 'zustand';
import type { RecordFilter } from '../shared/api/review.ts';

export type ScreenName = 'overview' | 'corpora' | 'stacks' | 'studies' | 'runs' | 'review' | 'results' | 'settings';

interface Place {
  screen: ScreenName;
  /** The run that Runs, Review and Results show. Null means the latest. */
  run: number | null;
  filter: RecordFilter;
}

export const usePlace = create<Place>(() => ({ screen: 'overview', run: null, filter: {} }));

export const go = (screen: ScreenName): void => usePlace.setState({ screen });

export const showRun = (run: number, screen: ScreenName = usePlace.getState().screen): void =>
  usePlace.setState({ screen, run, filter: {} });

export const showRecords = (run: number, filter: RecordFilter): void =>
  usePlace.setState({ screen: 'review', run, filter });
