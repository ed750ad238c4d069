import { Button, Checkbox, NumberInput, Select, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { IconFlask } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { EXPERIMENT_NAMES, EXPERIMENTS, type ExperimentName } from '../../shared/experiments/index.ts';
import { surfaceOf } from '../../shared/stack/surfaces.ts';
import type { StudyDraft } from '../../shared/study.ts';
import { useApi } from '../api.ts';
import { Empty } from '../components/Empty.tsx';
import { Screen } from '../components/Screen.tsx';
import { go } from '../navigation.ts';
import { useCurrentStacks } from '../stacks/current.ts';
import { StudyPreview } from './StudyPreview.tsx';

interface Form {
  name: string;
  experiment: ExperimentName;
  corpus?: string;
  stacks?: string[];
  size?: number;
  seed: number;
  replicates: number;
}

// Outside the component, so that a visit to another screen loses nothing.
const useForm = create<Form>(() => ({ name: '', experiment: 'visibility', seed: 42, replicates: 1 }));
const set = useForm.setState;

export function StudiesScreen(): ReactNode {
  const form = useForm();
  const { data: corpora } = useApi('corpora.list', undefined);
  const saved = useCurrentStacks()?.map(({ stack }) => stack);
  if (!corpora || !saved) return <Screen title="Studies" />;
  const corpus = (corpora.find(({ name }) => name === form.corpus) ?? corpora[0])?.name;
  if (!corpus || saved.length === 0) {
    return (
      <Screen title="Studies">
        <Empty
          icon={IconFlask}
          title="A study needs a corpus and a stack"
          text="The corpus holds the posts and challenges. The stack is what answers them."
        >
          {!corpus && <Button onClick={() => go('corpora')}>Add a corpus</Button>}
          {saved.length === 0 && <Button onClick={() => go('stacks')}>Add a stack</Button>}
        </Empty>
      </Screen>
    );
  }
  const stacks = form.stacks ? saved.filter(({ name }) => form.stacks?.includes(name)) : saved.slice(0, 1);
  const fallbackName = `${EXPERIMENTS[form.experiment].title} on ${corpus}`.slice(0, 200);
  const { experiment, size, seed, replicates } = form;
  const study: StudyDraft = {
    name: form.name.trim() || fallbackName,
    experiment,
    corpus,
    stacks,
    replicates,
    sample: { size, seed },
  };
  return (
    <Screen title="Studies">
      <div className="pane">
        <Stack maw={620}>
          <Select
            label="Question"
            data={EXPERIMENT_NAMES.map((value) => ({ value, label: EXPERIMENTS[value].question }))}
            value={experiment}
            onChange={(value) => set({ experiment: value as ExperimentName })}
          />
          <Select
            label="Corpus"
            data={corpora.map(({ name }) => name)}
            value={corpus}
            onChange={(value) => set({ corpus: value ?? undefined })}
          />
          <Checkbox.Group
            label="Stacks"
            value={stacks.map(({ name }) => name)}
            onChange={(names) => set({ stacks: names })}
          >
            {saved.map((stack) => (
              <Checkbox
                key={stack.name}
                mt={8}
                value={stack.name}
                label={stack.name}
                description={`${stack.model} · ${surfaceOf(stack).label}`}
              />
            ))}
          </Checkbox.Group>
          <SimpleGrid cols={3}>
            <NumberInput
              label="Pairs"
              placeholder="All"
              min={1}
              allowDecimal={false}
              value={size ?? ''}
              onChange={(value) => set({ size: Number(value) || undefined })}
            />
            <NumberInput
              label="Sample seed"
              allowDecimal={false}
              value={seed}
              onChange={(value) => set({ seed: Number(value) })}
            />
            <NumberInput
              label="Replicates"
              min={1}
              allowDecimal={false}
              value={replicates}
              onChange={(value) => set({ replicates: Number(value) || 1 })}
            />
          </SimpleGrid>
          <TextInput
            label="Name"
            placeholder={fallbackName}
            value={form.name}
            onChange={({ target }) => set({ name: target.value })}
          />
        </Stack>
      </div>
      <aside className="inspector" aria-label="Preview">
        {stacks.length > 0 ? <StudyPreview study={study} /> : <Text c="dimmed">Choose at least one stack.</Text>}
      </aside>
    </Screen>
  );
}
