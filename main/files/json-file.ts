import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { InputError, messageOf } from '../../app/errors';

export function readJsonFile<T>(path: string, schema: z.ZodType<T>): T {
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new InputError(`${path}: not valid. Correct or replace it.\n${cause}`);
  }
}
