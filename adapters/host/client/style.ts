import { packageName } from '../remote.ts';

/** Gives what removes it again. dsh takes a style without `data-plugin` for the next plugin's. */
export function addStyle(text: string): () => void {
  const style = document.createElement('style');
  style.dataset.plugin = packageName;
  style.textContent = text;
  document.head.append(style);
  return () => style.remove();
}
