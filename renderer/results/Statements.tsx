import { Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Statement } from '../../shared/analysis/index.ts';
import { GLOSSARY } from '../../shared/glossary.ts';
import { Term } from '../components/Term.tsx';
import { Folded } from './Folded.tsx';

const KINDS: Record<Statement['kind'], { label: string; color: string; means?: string }> = {
  headline: { label: 'Headline', color: 'indigo', means: GLOSSARY.headline },
  flag: { label: 'Flag', color: 'red' },
  confounded: { label: 'Confounded', color: 'red', means: GLOSSARY.differs },
  description: { label: 'Observed', color: 'gray' },
  'too-small': { label: 'No headline', color: 'gray', means: GLOSSARY.headline },
  ceiling: { label: 'Ceiling', color: 'gray', means: GLOSSARY.ceiling },
};

/** What a chart shows, in sentences. */
export function Statements({ statements }: { statements: Statement[] }): ReactNode {
  if (statements.length === 0) return null;
  // A conclusion about the whole run leads, so that folding never hides it.
  const ordered = statements.toSorted((a, b) => Number('stack' in a.records) - Number('stack' in b.records));
  return (
    <Folded items={ordered} limit={10}>
      {(shown) => (
        <ul className="statements" aria-label="In words">
          {shown.map(({ kind, subject, text }) => {
            const { label, color, means } = KINDS[kind];
            return (
              <li key={subject + text}>
                <Badge color={color}>{means ? <Term means={means}>{label}</Term> : label}</Badge>
                <Text>
                  <b>{subject}.</b> {text}
                </Text>
              </li>
            );
          })}
        </ul>
      )}
    </Folded>
  );
}
