import type { ReactNode } from 'react';

export function OpenExample(): ReactNode {
  return null;
}
