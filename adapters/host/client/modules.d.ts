declare module '@deepseek-ai/dsh-client-ui-primitives' {
  import type { ReactElement } from 'react';

  export function Tooltip(props: {
    label: string;
    delayMs: number;
    disabled: boolean;
    children: ReactElement;
  }): ReactElement;
}

/** A style sheet with all that it imports, as text. */
declare module '*.css?text' {
  const text: string;
  export default text;
}

/** dsh's `require`, which holds the React that every plugin shares. */
declare const hostRequire: (name: string) => unknown;
