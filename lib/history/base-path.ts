/** The path of a site's address without a last slash: `/crds`, or nothing at the root. */
export const basePathOf = (address: string | URL | undefined): string =>
  address ? new URL(address).pathname.replace(/\/+$/, '') : '';

export const isUnder = (href: string, base: string): boolean =>
  href.startsWith(base) && /^($|[/?#])/.test(href.slice(base.length));

/** An address as a path from the site's root, whether or not it starts with the site's `base`. */
export const withoutBase = (href: string, base: string): string =>
  isUnder(href, base) ? href.slice(base.length).replace(/^\/?/, '/') : href;
