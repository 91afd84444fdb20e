/** A fault in what the user gave us. Its message names the file, the cause and what to do. */
export class InputError extends Error {
  override name = 'InputError';
}

export class CancelledError extends Error {
  override name = 'CancelledError';
  override message = 'Cancelled.';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export class NoPelvisError extends InputError {
  override name = 'NoPelvisError';
}
