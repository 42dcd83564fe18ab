const circle = 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5Z';

const paths = {
  add: 'M8 2.75v10.5M2.75 8h10.5',
  alert: `${circle}M8 4.9v3.6M8 11v.1`,
  check: `${circle}M5.4 8.2l1.8 1.8 3.4-3.8`,
  chevron: 'M4.5 6.25 8 9.75l3.5-3.5',
  close: 'M3.75 3.75l8.5 8.5M12.25 3.75l-8.5 8.5',
  edit: 'M2.5 13.5l.6-3 7.7-7.7a1.7 1.7 0 0 1 2.4 2.4l-7.7 7.7ZM9.6 4l2.4 2.4',
  info: `${circle}M8 7.5v3.6M8 5v.1`,
  paste: 'M8 2v7.5M5 6.75l3 3 3-3M2.5 10.5V12A1.5 1.5 0 0 0 4 13.5h8a1.5 1.5 0 0 0 1.5-1.5v-1.5',
  plug: 'M5.75 1.75V5M10.25 1.75V5M3.75 5h8.5v2.5a4.25 4.25 0 0 1-8.5 0ZM8 11.75v2.5',
  probe: 'M1.5 8.25h2.75L6.25 3l3.5 10 2-4.75h2.75',
  prompt:
    'M4 2.75h8a2 2 0 0 1 2 2v4.5a2 2 0 0 1-2 2H8l-3 2.5v-2.5H4a2 2 0 0 1-2-2v-4.5a2 2 0 0 1 2-2Z',
  refresh: 'M13.5 8a5.5 5.5 0 1 1-1.9-4.15L13.25 5.5M13.5 2.25V5.75H10',
  resource:
    'M9 1.75H4.75a1.5 1.5 0 0 0-1.5 1.5v9.5a1.5 1.5 0 0 0 1.5 1.5h6.5a1.5 1.5 0 0 0 1.5-1.5V5.5ZM9 1.75V5.5h3.75M5.75 8.5h4.5M5.75 11h3',
  search: 'M7 2.25a4.75 4.75 0 1 0 0 9.5 4.75 4.75 0 0 0 0-9.5ZM10.5 10.5l3.25 3.25',
  spinner: 'M8 2a6 6 0 1 1-6 6',
  tool: 'M5.25 4.5 1.75 8l3.5 3.5M10.75 4.5l3.5 3.5-3.5 3.5M9 3 7 13',
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden>
      <path d={paths[name]} />
    </svg>
  );
}
