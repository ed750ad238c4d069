import { Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';

/** A statistical term that explains itself on hover and focus. */
export function Term({ means, children }: { means: string; children: ReactNode }): ReactNode {
  return (
    <Tooltip label={means}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: focus is how a keyboard reaches the explanation */}
      <span className="term" tabIndex={0}>
        {children}
      </span>
    </Tooltip>
  );
}
