import type { ReactNode } from 'react';

/** With line numbers, since a fault names its line. */
export function YamlEditor({ text, onChange }: { text: string; onChange(text: string): void }): ReactNode {
  const lines = text.split('\n');
  return (
    <div className="study-yaml">
      <pre aria-hidden>{lines.map((_, i) => i + 1).join('\n')}</pre>
      <textarea
        aria-label="Study as YAML"
        rows={lines.length + 1}
        wrap="off"
        spellCheck={false}
        value={text}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}
