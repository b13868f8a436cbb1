import type { Instructions, Passage, Step } from './types';

const oneLine = (command: string): string => command.replace(/; do\n */g, '; do ').replace(/\n */g, '; ');

/**
 * A block to paste. It runs in a bash of its own, so that it stops at its first failure, leaves the reader's shell
 * open, and works the same from zsh. `spread` keeps each command's lines, for a block that will be reviewed.
 */
export function scriptOf(steps: readonly Step[], { spread = false } = {}): string {
  const lines = steps.flatMap(({ title, commands }, index) => [
    ...(title === steps[index - 1]?.title ? [] : [`# ${title.replaceAll('`', '')}`]),
    ...(spread ? commands : commands.map(oneLine)),
  ]);
  return ["bash -euo pipefail <<'EOF'", ...lines, 'EOF'].join('\n');
}

/** A command for people who run one line at a time, in a shell that does not stop at failures. */
export const standalone = (command: string): string =>
  /[;|\n]/.test(command) ? `(set -euo pipefail; ${oneLine(command)})` : command;

/** Steps that follow each other share a block, so that none runs after another has failed. */
export function runsOf(steps: readonly Step[]): [Step, ...Step[]][] {
  const runs: [Step, ...Step[]][] = [];
  for (const step of steps) {
    const last = runs.at(-1);
    if (step.commands.length && last?.[0].commands.length) last.push(step);
    else runs.push([step]);
  }
  return runs;
}

export function passagesOf({ steps }: Pick<Instructions, 'steps'>): Passage[] {
  return runsOf(steps).map((run) => ({
    text: run.flatMap(({ title, detail, commands }) => [commands.length ? [] : title, detail ?? []].flat()).join(' '),
    script: run[0].commands.length ? scriptOf(run) : undefined,
  }));
}

/** The blocks to paste, in order. */
export const scriptsOf = (instructions: Pick<Instructions, 'steps'>): string[] =>
  passagesOf(instructions).flatMap(({ script }) => script ?? []);
