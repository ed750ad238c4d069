import type { ReactNode } from 'react';

export function Prices(): ReactNode {
  return null;
}
