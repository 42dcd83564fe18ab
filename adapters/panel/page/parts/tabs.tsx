import { type KeyboardEvent, type ReactNode, useEffect, useId } from 'react';
import { Icon, type IconName } from './icon.tsx';

interface Choice<Id> {
  id: Id;
  label: string;
  icon?: IconName;
  count?: string;
}

interface Props<Id> {
  label: string;
  selected: Id;
  onSelect: (id: Id) => void;
}

const steps: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function Tabs<Id extends string>(
  props: Props<Id> & { tabs: Choice<Id>[]; side?: boolean; children: ReactNode },
) {
  const { tabs, selected, onSelect } = props;
  const prefix = useId();
  useEffect(() => void document.getElementById(prefix)?.scrollTo(0, 0), [prefix, selected]);

  function onKeyDown({ key, nativeEvent }: KeyboardEvent, index: number) {
    const goal = key === 'Home' ? 0 : key === 'End' ? -1 : index + (steps[key] ?? NaN);
    if (Number.isNaN(goal)) return;
    nativeEvent.preventDefault();
    const { id } = tabs.at(goal % tabs.length)!;
    onSelect(id);
    document.getElementById(prefix + id)?.focus();
  }

  return (
    <div className={props.side ? 'tabs side' : 'tabs top'}>
      <div role="tablist" aria-label={props.label}>
        {tabs.map(({ id, label, icon, count }, index) => (
          <button
            key={id}
            id={prefix + id}
            type="button"
            role="tab"
            aria-selected={id === selected}
            aria-controls={prefix}
            tabIndex={id === selected ? 0 : -1}
            onClick={() => onSelect(id)}
            onKeyDown={(event) => onKeyDown(event, index)}
          >
            {icon && <Icon name={icon} />}
            {label} {count && <span className="count">{count}</span>}
          </button>
        ))}
      </div>
      <div role="tabpanel" id={prefix} aria-labelledby={prefix + selected} tabIndex={0}>
        {props.children}
      </div>
    </div>
  );
}

/** One of a few choices, side by side. */
export function Segments<Id extends string>(props: Props<Id> & { choices: Choice<Id>[] }) {
  const name = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={props.label}>
      {props.choices.map(({ id, label, count }) => (
        <label key={id}>
          <input
            type="radio"
            name={name}
            checked={id === props.selected}
            onChange={() => props.onSelect(id)}
          />
          {label} {count && <span className="count">{count}</span>}
        </label>
      ))}
    </div>
  );
}
