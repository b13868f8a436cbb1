import type { Expr } from '../../admission/cel/ast';
import type { Schema } from '../../crd/schema';
import { canonical, operandsOf } from './canonical';

/** The variable and the test of `self.NAME(variable, test)`. */
function macroOverSelf(expr: Expr | undefined, name: string): [string, Expr] | undefined {
  if (expr?.kind !== 'call' || expr.name !== name || expr.target?.kind !== 'ident' || expr.target.name !== 'self')
    return undefined;
  const [variable, test, extra] = expr.args;
  return variable?.kind === 'ident' && test && !extra ? [variable.name, test] : undefined;
}

/** Whether a rule only says again, as `self.all(a, self.exists_one(b, a.key == b.key))`, what a list's type demands. */
export function restatesListType(expr: Expr, { listType, listMapKeys }: Schema): boolean {
  const outer = macroOverSelf(expr, 'all');
  const inner = macroOverSelf(outer?.[1], 'exists_one');
  if (!listType || !outer || !inner) return false;
  const names = new Map([
    [outer[0], 'a'],
    [inner[0], 'b'],
  ]);
  const compared = operandsOf(inner[1], '&&').map((part) => canonical(part, names));
  const demanded = listMapKeys?.map((key) => `(a.${key}==b.${key})`) ?? ['(a==b)'];
  return compared.sort().join() === demanded.sort().join();
}
