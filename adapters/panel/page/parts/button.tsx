import type { ButtonHTMLAttributes } from 'react';
import { Icon, type IconName } from './icon.tsx';

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  icon?: IconName;
  primary?: boolean;
  busy?: boolean;
}

/** A busy button ignores clicks but is not disabled, since that would take the focus from it. */
export function Button({ icon, primary, busy, children, onClick, ...rest }: Props) {
  return (
    <button
      type="button"
      className={primary ? 'button primary' : 'button'}
      aria-disabled={busy}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <Icon name="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Props & { icon: IconName; label: string }) {
  return <Button className="icon-button" aria-label={label} title={label} {...rest} />;
}
