import { create } from 'zustand';
import { showRun } from '../navigation.ts';

export type ResultsTab = 'Findings' | 'Responses' | 'Compare' | 'Parser';

/** The open tab, which another run does not inherit. */
export const useResultsTab = create<{ run: number | null; tab: ResultsTab }>(() => ({ run: null, tab: 'Findings' }));

export function showResults(run: number, tab: ResultsTab): void {
  useResultsTab.setState({ run, tab });
  showRun(run, 'results');
}
