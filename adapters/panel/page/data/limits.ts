import type { PageFacts } from './types.ts';

/** The phrase that says why the page may not do this, or undefined when it may. */
export function whyNot({ mode, allows }: PageFacts, action: 'write' | 'trial' | 'browse') {
  if (allows[action]) return undefined;
  if (mode === 'replay') return 'onlyReplay';
  if (!allows.preview) return 'onlyWatching';
  return action === 'write' ? 'onlyCopy' : 'trialsOff';
}
