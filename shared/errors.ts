/** A fault in what the user gave. Its message names the cause, and the command line exits with status 2. */
export class InputError extends Error {
  override name = 'InputError';
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
