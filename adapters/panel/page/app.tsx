import type { ReactNode } from 'react';

export interface AppProps {
  base: string;
  headers?: () => Record<string, string>;
  hostLanguage?: string;
  notice?: ReactNode;
  onClose?: () => void;
}

export function App({ notice, onClose }: AppProps) {
  return (
    <div className="mcpw">
      {notice}
      <h1>MCP servers</h1>
      {onClose && <button onClick={onClose}>Close</button>}
    </div>
  );
}
