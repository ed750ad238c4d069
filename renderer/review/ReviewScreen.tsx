import { Button, Checkbox, Group, Select, Text } from '@mantine/core';
import { type ReactNode, useMemo, useState } from 'react';
import type { RecordFilter, RecordLine } from '../../shared/api/review.ts';
import { conditionLabel } from '../../shared/experiments/design.ts';
import { plural } from '../../shared/format.ts';
import { OUTCOME_LABELS, OUTCOMES } from '../../shared/outcomes.ts';
import type { Run } from '../../shared/run.ts';
import { queryOf, useApi } from '../api.ts';
import { OutcomeBadge } from '../components/OutcomeBadge.tsx';
import { RunScreen } from '../components/RunScreen.tsx';
import { type Column, type PageQuery, useRowAt, VirtualTable } from '../components/VirtualTable.tsx';
import { usePlace } from '../navigation.ts';
import { RecordView } from './RecordView.tsx';

function Inspector({ run }: { run: Run }): ReactNode {
  const filter = usePlace((place) => place.filter);
  const [selected, setSelected] = useState(0);
  const pageQuery: PageQuery<RecordLine> = (paging) => queryOf('records.page', { run: run.id, filter, ...paging });
  const { row, total } = useRowAt(pageQuery, selected);
  const { data: detail } = useApi(
    'records.get',
    { run: run.id, record: row?.id ?? 0 },
    { enabled: Boolean(row), keep: true },
  );
  const columns = useMemo(
    (): Column<RecordLine>[] => [
      { header: 'Stack', width: 130, cell: (line) => line.stack },
      { header: 'Condition', width: 90, cell: (line) => conditionLabel(run.design, line.condition) },
      { header: 'Outcome', width: 140, cell: (line) => <OutcomeBadge outcome={line.outcome} /> },
      { header: 'Challenge', cell: (line) => line.challenge },
    ],
    [run.design],
  );
  const setFilter = (next: RecordFilter): void => {
    setSelected(0);
    usePlace.setState({ filter: next });
  };
  const select = (
    key: 'stack' | 'condition' | 'outcome',
    label: string,
    data: { value: string; label: string }[],
  ): ReactNode => (
    <Select
      size="xs"
      w={130}
      aria-label={label}
      placeholder={label}
      clearable
      data={data}
      value={filter[key] ?? null}
      onChange={(value) => setFilter({ ...filter, [key]: value ?? undefined })}
    />
  );
  return (
    <>
      <div className="column">
        <Group gap="xs" px={20} py="xs">
          {select(
            'stack',
            'Stack',
            run.study.stacks.map(({ name }) => ({ value: name, label: name })),
          )}
          {select(
            'condition',
            'Condition',
            run.design.conditions.map(({ name, label }) => ({ value: name, label })),
          )}
          {select(
            'outcome',
            'Outcome',
            OUTCOMES.map((value) => ({ value, label: OUTCOME_LABELS[value] })),
          )}
          <Checkbox
            size="xs"
            label="Boundary"
            checked={filter.boundary ?? false}
            onChange={({ target }) => setFilter({ ...filter, boundary: target.checked || undefined })}
          />
          {Object.values(filter).some(Boolean) && (
            <Button variant="subtle" onClick={() => setFilter({})}>
              Show all
            </Button>
          )}
          <Text c="dimmed" ml="auto">
            {total !== undefined && plural(total, 'record')}
          </Text>
        </Group>
        <VirtualTable
          label="Records"
          columns={columns}
          pageQuery={pageQuery}
          selected={selected}
          onSelect={setSelected}
        />
      </div>
      <aside className="inspector" aria-label="Record">
        {total === 0 ? <Text c="dimmed">No record matches.</Text> : detail && <RecordView {...detail} />}
      </aside>
    </>
  );
}

export function ReviewScreen(): ReactNode {
  return (
    <RunScreen title="Review" promise="Every record of a run can be read here, beside the rule that labelled it.">
      {(run) => <Inspector run={run} />}
    </RunScreen>
  );
}
