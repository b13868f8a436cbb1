import { expect, test } from 'vitest';
import { formatCheck } from './formats';
import { FORMAT_CASES } from './testing/format-cases';

test.each(Object.entries(FORMAT_CASES))('format %s', (format, [valid, invalid]) => {
  const accepts = formatCheck(format) ?? (() => true);
  expect([...valid, ...invalid].filter(accepts)).toEqual(valid);
});
