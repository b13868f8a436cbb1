import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

const VARIANTS = {
  default: 'border-line bg-subtle hover:bg-inset',
  primary: 'border-transparent bg-primary text-on-primary hover:brightness-90',
  danger: 'border-line bg-subtle text-breaking hover:bg-breaking-soft',
  ghost: 'border-transparent text-muted hover:bg-fg/7 hover:text-fg',
};

const SIZES = {
  normal: 'h-8 px-3 text-sm',
  small: 'h-7 px-2 text-xs',
  icon: 'size-8',
  'small-icon': 'size-6',
};

export interface ButtonLook {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** The look of a button, for links and labels that act as one. */
export const buttonClass = ({ variant = 'default', size = 'normal' }: ButtonLook = {}): string =>
  clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md border font-medium',
    'disabled:pointer-events-none disabled:opacity-50',
    VARIANTS[variant],
    SIZES[size],
  );

export function Button({ variant, size, className, ...props }: ButtonLook & ComponentProps<'button'>): ReactNode {
  return <button type="button" className={clsx(buttonClass({ variant, size }), className)} {...props} />;
}
