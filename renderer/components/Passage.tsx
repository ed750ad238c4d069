import { Box, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Forum or model text, always shown as plain text. */
export function Passage({
  label,
  text,
  code = false,
  height = 220,
}: {
  label: string;
  text: string;
  code?: boolean;
  height?: number;
}): ReactNode {
  return (
    <div>
      <Text size="xs" c="dimmed" fw={500} mb={3}>
        {label}
      </Text>
      <Box
        className="passage"
        role="group"
        aria-label={label}
        tabIndex={0}
        dir="auto"
        mah={height}
        ff={code ? 'monospace' : undefined}
        fz={code ? 'xs' : 'sm'}
        c={text ? undefined : 'dimmed'}
      >
        {text || '(empty)'}
      </Box>
    </div>
  );
}
