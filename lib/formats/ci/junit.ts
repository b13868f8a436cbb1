import { XMLBuilder } from 'fast-xml-parser';
import type { Annotation, DistinctAnnotation } from './annotation';

/** Characters that XML 1.0 cannot hold, not even escaped. */
const NOT_XML = /(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

const isFailure = ({ level }: Annotation): boolean => level === 'error';

function outcome(annotation: Annotation): object {
  const { level, rule, message, accepted } = annotation;
  if (isFailure(annotation)) return { failure: { '@_type': rule, '@_message': message, '#text': message } };
  if (accepted) return { skipped: { '@_message': `Accepted: ${accepted}` }, 'system-out': message };
  return level === 'pass' ? {} : { 'system-out': message };
}

const testCase = (annotation: DistinctAnnotation): object => ({
  '@_name': annotation.name,
  '@_classname': annotation.subject,
  '@_file': annotation.file,
  '@_line': annotation.line,
  ...outcome(annotation),
});

/** A JUnit report with a test case for each annotation. Only errors fail. */
export function renderJunit(annotations: readonly DistinctAnnotation[], suite: string): string {
  const totals = { '@_name': suite, '@_tests': annotations.length, '@_failures': annotations.filter(isFailure).length };
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  });
  const xml: string = builder.build({
    '?xml': { '@_version': '1.0', '@_encoding': 'UTF-8' },
    testsuites: { ...totals, testsuite: { ...totals, testcase: annotations.map(testCase) } },
  });
  return xml.replace(NOT_XML, '\ufffd');
}
