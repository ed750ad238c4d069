// Charts use nothing of the app but these variables, whose fallbacks suit paper, so that reports can draw them too.
export const INK = {
  text: 'var(--chart-text, #1c1e24)',
  muted: 'var(--chart-muted, #5f6470)',
  line: 'var(--chart-line, #e4e6eb)',
  band: 'var(--chart-band, #f1f3f6)',
  paper: 'var(--chart-paper, #ffffff)',
  closed: 'var(--chart-closed, #1c64c8)',
  open: 'var(--chart-open, #c75a00)',
} as const;

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;
