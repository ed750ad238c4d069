import { Group, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';

/** An empty state. Its children are the next steps. */
export function Empty({
  icon: Picture,
  title,
  text,
  children,
}: {
  icon: Icon;
  title: string;
  text: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <Stack align="center" justify="center" gap="xs" flex={1} p="xl" pb={80}>
      <ThemeIcon size={44} radius="md" variant="light">
        <Picture size={24} stroke={1.5} aria-hidden />
      </ThemeIcon>
      <Title order={2} mt={4}>
        {title}
      </Title>
      <Text c="dimmed" ta="center" maw={440}>
        {text}
      </Text>
      <Group gap="xs" mt="xs">
        {children}
      </Group>
    </Stack>
  );
}
