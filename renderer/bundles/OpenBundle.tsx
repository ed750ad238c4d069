import type { ReactNode } from 'react';

export function OpenBundle(): ReactNode {
  return null;
}
