import type { ReactNode } from 'react';

export function Watches(): ReactNode {
  return null;
}
