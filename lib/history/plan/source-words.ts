import type { Project } from '../types';

/** The flags with which the command line reads a project as it was read here, on any machine. */
export const sourceWords = ({ source, globs: { include, exclude, tags, assets = [] } }: Project): string[] =>
  Object.entries({ repo: [source], include, exclude, tags, asset: assets }).flatMap(([flag, values]) =>
    values.map((value) => `--${flag}=${value}`),
  );
