import { type MantineColorScheme, SegmentedControl, Stack, Text, useMantineColorScheme } from '@mantine/core';
import type { ReactNode } from 'react';
import { useApi } from '../api.ts';
import { Screen } from '../components/Screen.tsx';
import { Section } from '../components/Section.tsx';
import { Prices } from './Prices.tsx';

const SCHEMES = [
  { value: 'auto', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

export function SettingsScreen(): ReactNode {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const { data: workspace } = useApi('workspace.info', undefined);
  return (
    <Screen title="Settings">
      <div className="pane">
        <Stack maw={860}>
          <Section title="Appearance">
            <SegmentedControl
              aria-label="Colour scheme"
              size="xs"
              data={SCHEMES}
              value={colorScheme}
              onChange={(value) => setColorScheme(value as MantineColorScheme)}
            />
          </Section>
          <Prices />
          <Section title="Workspace" note="One file holds all corpora, stacks, runs and labels.">
            <Text>{workspace?.path}</Text>
          </Section>
        </Stack>
      </div>
    </Screen>
  );
}
