import { Button, Group, NumberInput, Select, Switch, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Field } from '../../shared/stack/fields.ts';
import { call } from '../api.ts';

interface Props {
  field: Field;
  value: unknown;
  /** What applies while the field is empty. */
  fallback: unknown;
  error: string | undefined;
  onChange(value: unknown): void;
}

export function FieldInput({ field: { label, hint, control }, value, fallback, error, onChange }: Props): ReactNode {
  const common = { label, description: hint, error, placeholder: String(fallback ?? 'Not set'), size: 'xs' };
  const text = {
    ...common,
    value: String(value ?? ''),
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value || undefined),
  };
  if (control === 'text') return <TextInput {...text} />;
  if (control === 'paragraph')
    return <Textarea {...text} autosize minRows={2} maxRows={10} style={{ gridColumn: '1 / -1' }} />;
  if (control === 'number')
    return (
      <NumberInput
        {...common}
        value={(value as number | null) ?? ''}
        onChange={(number) => onChange(number === '' ? undefined : Number(number))}
      />
    );
  if (control === 'switch')
    return (
      <Switch
        size="xs"
        mt={4}
        label={label}
        description={hint}
        checked={Boolean(value ?? fallback)}
        onChange={({ target }) => onChange(target.checked)}
      />
    );
  if (control === 'file') {
    const choose = async (): Promise<void> =>
      onChange((await call('files.choose', { title: label, kind: 'file' }))[0] ?? value);
    return (
      <Group gap={6} align="end" wrap="nowrap">
        <TextInput {...text} flex={1} />
        <Button variant="default" onClick={choose}>
          Choose…
        </Button>
      </Group>
    );
  }
  return (
    <Select
      {...common}
      clearable
      data={[...control]}
      value={(value as string) ?? null}
      onChange={(choice) => onChange(choice ?? undefined)}
    />
  );
}
