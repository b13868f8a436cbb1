import { z } from 'zod';
import { NAMED_CONVERSIONS } from '../../diff/conversion';
import { SEVERITIES } from '../../rules/finding';
import { FAIL_ON } from './gate';

const text = z.string().trim().min(1, 'It must not be empty');
const globs = (description: string): z.ZodOptional<z.ZodType<string | string[]>> =>
  z
    .union([text, z.array(text)], 'Expected a glob or a list of globs')
    .optional()
    .describe(description);

const rename = z
  .strictObject({
    crd: text.optional().describe("The old name of the field's definition. Without it, from and to name definitions."),
    from: text.describe('The old field path, or the old name of a definition.'),
    to: text.describe('The new field path, or the new name of a definition.'),
    toCrd: text.optional().describe('The definition that has the new field, when that is another one.'),
    convert: z.enum(NAMED_CONVERSIONS).optional().describe('How the value changes form.'),
    values: z
      .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
      .optional()
      .describe('The new spelling of each value that has one.'),
  })
  .refine(
    ({ crd, toCrd, convert, values }) => crd || !(toCrd || convert || values),
    "Name the field's definition with crd",
  )
  .refine(({ convert, values }) => !(convert && values), 'Give convert or values, not both')
  .refine(
    ({ from, to, convert }) => from !== to || convert !== 'seconds-to-milliseconds',
    'A number that keeps its place does not show whether it was converted already. Convert it by hand',
  );

const acceptance = z
  .strictObject({
    id: z
      .string('Expected text: put the id in quotes')
      .optional()
      .describe("A finding's id, as crdlog diff prints it."),
    rule: text.optional(),
    crd: text.optional().describe("A definition's name or kind."),
    version: text.optional(),
    path: text.optional().describe('A field path. It covers the fields under it too.'),
    reason: text.describe('Why this is acceptable. It appears in the notes.'),
  })
  .refine((entry) => Object.keys(entry).length > 1, 'Say which findings it covers: an id, rule, crd, version or path');

/** The contents of `.crdlog.yaml`. */
export const configSchema = z
  .strictObject({
    include: globs('Read only the files that match.'),
    exclude: globs('Pass over the files that match.'),
    tags: globs('Take the tags that match as the releases.'),
    failOn: z.enum(FAIL_ON).optional().describe('The mildest severity that fails the gate. The default is breaking.'),
    failOnAlpha: z
      .boolean()
      .optional()
      .describe('Whether findings in alpha versions fail the gate. They do by default.'),
    severities: z.record(z.string(), z.enum(SEVERITIES)).optional().describe('Another severity for a rule, by its id.'),
    renames: z.array(rename).optional().describe('Renames that you vouch for.'),
    accepted: z.array(acceptance).optional().describe('Findings that do not fail the gate.'),
    baseUrl: z
      .url({ protocol: /^https?$/ })
      .optional()
      .describe("The project's page on a crdlog dashboard or exported site. Notes link to it."),
  })
  .meta({ title: 'crdlog configuration' });
