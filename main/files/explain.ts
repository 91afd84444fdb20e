import { messageOf } from '../../app/errors';

const CAUSES: Partial<Record<string, string>> = {
  ENOENT: 'no such file or folder. Check the path.',
  EACCES: 'permission denied. Check its access rights.',
  EPERM: 'permission denied. Check its access rights.',
  EISDIR: 'it is a folder. Choose a file.',
  ENOTDIR: 'part of the path is not a folder. Check the path.',
};

/** An error as the user should read it. File system errors name their code and path in their message. */
export function explain(error: unknown): string {
  const message = messageOf(error);
  const [, code, path] = /^(E[A-Z]+): .*? '(.*)'$/.exec(message) ?? [];
  return path && CAUSES[code] ? `${path}: ${CAUSES[code]}` : message;
}
