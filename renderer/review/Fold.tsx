import type { ReactNode } from 'react';

export function Fold({ title, open, children }: { title: string; open?: boolean; children: ReactNode }): ReactNode {
  return (
    <details className="review-fold" open={open}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}
