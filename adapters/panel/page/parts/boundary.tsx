import { Component, type ReactNode } from 'react';

interface Props {
  instead?: (error: unknown) => ReactNode;
  onError?: () => void;
  children: ReactNode;
}

/** Keeps an error in drawing its children from taking the rest down. */
export class Boundary extends Component<Props> {
  state: { error?: unknown } = {};
  static getDerivedStateFromError = (error: unknown) => ({ error });
  componentDidCatch = () => this.props.onError?.();
  render = () => (this.state.error ? this.props.instead?.(this.state.error) : this.props.children);
}
