import { Button, Group, Paper, Select, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { StackTest } from '../../shared/api/stacks.ts';
import { EMBEDDED_MODELS } from '../../shared/stack/embedded-models.ts';
import { FIELDS, type Field, type FieldName, LAYERS, type Layer } from '../../shared/stack/fields.ts';
import { type SavedStack, type StackDraft, stackSchema } from '../../shared/stack/stack.ts';
import { SURFACE_NAMES, SURFACES, type SurfaceName, surfaceOf } from '../../shared/stack/surfaces.ts';
import { useAction } from '../api.ts';
import { ActionStatus } from '../components/ActionStatus.tsx';
import { Passage } from '../components/Passage.tsx';
import { FieldInput } from './FieldInput.tsx';

const ORDER: (Layer | null)[] = [
  'surface',
  'model',
  'weights',
  'provider',
  'scaffolding',
  'systemPrompt',
  'decoding',
  null,
];

interface Props {
  saved: SavedStack | undefined;
  takenNames: string[];
  onSaved(name: string): void;
}

export function StackEditor({ saved, takenNames, onSaved }: Props): ReactNode {
  const [draft, setDraft] = useState<StackDraft>(saved?.stack ?? { name: '', surface: 'embedded' });
  const [submitted, setSubmitted] = useState(false);
  const [test, setTest] = useState<StackTest>();
  const action = useAction({ inline: true });
  const surface = surfaceOf(draft);
  const parsed = stackSchema.safeParse(draft);
  const taken = draft.name.trim() !== saved?.stack.name && takenNames.includes(draft.name.trim());
  const errorOf = (name: string): string | undefined =>
    submitted ? parsed.error?.issues.find(({ path }) => path[0] === name)?.message : undefined;
  const whenValid = (work: Parameters<typeof action.run>[0]) => (): void => {
    setSubmitted(true);
    setTest(undefined);
    if (parsed.success && !taken) void action.run(work);
  };

  function input(name: FieldName): ReactNode {
    const builtIn = name === 'model' && draft.surface === 'embedded' && !draft.modelFile;
    const field: Field = builtIn ? { ...FIELDS.model, control: Object.keys(EMBEDDED_MODELS) } : FIELDS[name];
    const reset = name === 'modelFile' && { model: undefined, provider: undefined };
    return (
      <FieldInput
        key={name}
        field={field}
        value={draft[name]}
        fallback={surface.defaults(draft)[name]}
        error={errorOf(name)}
        onChange={(value) => setDraft({ ...draft, ...reset, [name]: value })}
      />
    );
  }

  return (
    <div className="pane">
      <Stack maw={860} gap="xs">
        <Group align="start" gap="xs">
          <TextInput
            aria-label="Stack name"
            placeholder="Name this stack"
            size="xs"
            flex={1}
            value={draft.name}
            error={taken ? 'another stack has this name' : errorOf('name')}
            onChange={({ target }) => setDraft({ ...draft, name: target.value })}
          />
          <Button
            variant="default"
            disabled={action.busy}
            onClick={whenValid(async (call) => setTest(await call('stacks.test', draft)))}
          >
            Test
          </Button>
          <Button
            disabled={action.busy}
            onClick={whenValid((call) => call('stacks.save', draft).then(() => onSaved(draft.name.trim())))}
          >
            Save
          </Button>
        </Group>
        {saved?.hasRun && (
          <Text c="dimmed">
            Version {saved.version} has been run and never changes. Saving an edit makes a new version.
          </Text>
        )}
        <ActionStatus action={action} />
        {test && (
          <Passage
            label={`Served by ${test.servedModel} in ${(test.milliseconds / 1000).toFixed(1)} s`}
            text={test.raw}
            code
          />
        )}
        {ORDER.map((layer) => {
          const names = surface.fields.filter((name) => FIELDS[name].layer === layer);
          if (names.length === 0 && layer !== 'surface') return null;
          return (
            <Paper key={layer} p="sm">
              <Group align="start" wrap="nowrap">
                <Text fw={600} w={110} flex="none">
                  {layer ? LAYERS[layer] : 'Operation'}
                </Text>
                <SimpleGrid cols={2} flex={1} verticalSpacing="xs">
                  {layer === 'surface' && (
                    <Select
                      size="xs"
                      label="Surface"
                      description={surface.summary}
                      data={SURFACE_NAMES.map((value) => ({ value, label: SURFACES[value].label }))}
                      value={draft.surface}
                      onChange={(value) => setDraft({ name: draft.name, surface: value as SurfaceName })}
                    />
                  )}
                  {names.map(input)}
                </SimpleGrid>
              </Group>
            </Paper>
          );
        })}
      </Stack>
    </div>
  );
}
