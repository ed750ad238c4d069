import type { ComponentProps } from 'react';
import type { Action } from '../api.ts';

/** Props for a button that rests while its action runs. With `disabled` it would lose the keyboard's focus. */
export const unlessBusy = (
  { busy }: Action,
  onClick: () => void,
): Pick<ComponentProps<'button'>, 'aria-disabled' | 'onClick'> & { 'data-disabled': true | undefined } => ({
  'aria-disabled': busy,
  'data-disabled': busy || undefined,
  onClick: busy ? undefined : onClick,
});
