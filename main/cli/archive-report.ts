import { plural } from '../../app/collections';
import { InputError } from '../../app/errors';
import { openArchive, questionsOf, type Archive, type ArchiveOptions } from '../training/archive';
import { inform, warn } from './report';

/** Opens an archive and says what it passes over. Where it cannot go on without an answer, it refuses. */
export async function openUsableArchive(root: string, options: ArchiveOptions): Promise<Archive> {
  const archive = await openArchive(root, options, inform);
  const questions = questionsOf(archive);
  warn([
    ...archive.skipped.map(({ name, reason }) => `skipped ${name}: ${reason}`),
    ...archive.cases.flatMap(({ name, notes }) => notes.map((note) => `${name}: ${note}`)),
    ...questions.filter(({ blocks }) => !blocks).map(({ text }) => text),
  ]);
  const blocking = questions.filter(({ blocks }) => blocks).map(({ text }) => text);
  if (blocking.length > 0) throw new InputError(`${root}: it needs a mapping.\n${blocking.join('\n')}`);
  if (archive.cases.length === 0)
    throw new InputError(
      `${root}: it holds no CT with labelled organs. If they have other names, give a --mapping file.`,
    );
  inform(`${plural(archive.cases.length, 'case')} to use, ${archive.skipped.length} skipped`);
  return archive;
}
