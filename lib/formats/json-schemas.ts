import { z } from 'zod';
import { configSchema } from '../report/config/schema';
import { reportSchema } from './report-schema';

/** The published JSON Schemas, by file name. As input, a report may have keys that a later version adds. */
export const JSON_SCHEMAS = {
  'config.schema.json': z.toJSONSchema(configSchema, { io: 'input' }),
  'report.schema.json': z.toJSONSchema(reportSchema, { io: 'input' }),
};
