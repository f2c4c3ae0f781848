import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { agentValue, isFiltering, NO_FILTER } from './filter';
import { STATUSES, ToolButton } from './parts';
import type { PartProps } from './props';
import { callsIn } from './rows';

/** The search finds what a list leaves out. */
const MAX_CHOICES = 300;

type Choice = readonly [value: string, label: string];

export function FilterBar({ view, digest }: PartProps): JSX.Element {
  const { filter, setFilter, rows } = view;
  const search = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const find = (event: KeyboardEvent): void => {
      const isFind = event.key === 'f' && (event.ctrlKey || event.metaKey) && !event.shiftKey;
      if (!isFind && (event.key !== '/' || event.target === search.current)) return;
      event.preventDefault();
      search.current?.focus();
      search.current?.select();
    };
    document.addEventListener('keydown', find);
    return () => document.removeEventListener('keydown', find);
  }, []);

  const lists = useMemo(() => {
    const { tools, files } = digest.summary;
    const named = (names: readonly string[]): Choice[] =>
      names
        .slice(0, MAX_CHOICES)
        .sort()
        .map((name) => [name, name]);
    const list = (
      field: 'tool' | 'status' | 'file' | 'agent',
      label: string,
      choices: readonly Choice[],
    ): JSX.Element => (
      <select
        key={field}
        aria-label={label}
        class={filter[field] && 'is-set'}
        value={filter[field]}
        onChange={({ currentTarget }) => setFilter({ ...filter, [field]: currentTarget.value })}
      >
        <option value="">Any {field}</option>
        {filter[field] && !choices.some(([value]) => value === filter[field]) && (
          <option>{filter[field]}</option>
        )}
        {choices.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    );
    return [
      list('tool', 'Tool', named(tools.map(({ name }) => name))),
      list('status', 'Status', named(Object.keys(STATUSES))),
      list('file', 'File', named(files.map(({ name }) => name))),
      list(
        'agent',
        'Agent',
        digest.lanes.slice(0, MAX_CHOICES).map((lane) => [agentValue(lane), lane.name]),
      ),
    ];
  }, [digest, filter]);
  const found = useMemo(() => (isFiltering(filter) ? callsIn(rows) : undefined), [rows]);

  return (
    <div class="filters" role="search">
      <input
        ref={search}
        type="text"
        aria-label="Search"
        placeholder="Search ( / )"
        spellcheck={false}
        value={filter.text}
        onInput={({ currentTarget }) => setFilter({ ...filter, text: currentTarget.value })}
        onKeyDown={({ key }) => {
          if (key === 'Escape') setFilter({ ...filter, text: '' });
          if (key === 'Enter' || key === 'ArrowDown') view.scroller.element.current?.focus();
        }}
      />
      {lists}
      {found !== undefined && digest.turns.length > 0 && (
        <span class="found">
          {found.toLocaleString()} of {digest.calls.length.toLocaleString()}
          <ToolButton
            icon="clear-all"
            label="Clear the filters"
            onClick={() => {
              setFilter(NO_FILTER);
              search.current?.focus();
            }}
          />
        </span>
      )}
    </div>
  );
}
