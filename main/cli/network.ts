import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import * as z from 'zod';
import { destinationSchema, networkSchema, type Destination, type Network } from '../../app/contract/network';
import { settingsSchema, type Settings } from '../../app/contract/settings';
import { InputError } from '../../app/errors';
import { readJsonFile } from '../files/json-file';
import { defaultUserData, userFolders, type UserFolders } from '../files/user-folders';
import { engineChoiceOf } from '../models/library';
import { DicomNode } from '../node/node';
import { echo, sendStructures } from '../node/sender';
import { inform, print } from './report';

export interface NetworkOptions {
  readonly userDataDir?: string;
  readonly aeTitle?: string;
}

export interface ServeOptions extends NetworkOptions, Partial<Pick<Network, 'port' | 'address' | 'quietSeconds'>> {
  readonly allow?: readonly string[];
  readonly watch?: string;
}

function valid<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (!result.success)
    throw new InputError(`The node's settings are not valid. Correct them.\n${z.prettifyError(result.error)}`);
  return result.data;
}

function settingsFor({
  userDataDir = defaultUserData(),
  ...given
}: NetworkOptions & Partial<Record<keyof Network, unknown>>): Settings & { folders: UserFolders } {
  const folders = userFolders(userDataDir);
  const settings = existsSync(folders.settings)
    ? readJsonFile(folders.settings, settingsSchema)
    : settingsSchema.parse({});
  return { ...settings, folders, network: valid(networkSchema, { ...settings.network, ...given }) };
}

function destinationOf(text: string, { destinations }: Network): Destination {
  const named = destinations.find(({ name }) => name === text);
  if (named) return named;
  const match = /^(.+)@\[?(.+?)\]?:(\d+)$/.exec(text);
  if (!match)
    throw new InputError(`There is no destination ${text}. Give a name from the settings, or TITLE@HOST:PORT.`);
  return valid(destinationSchema, { name: match[1], aeTitle: match[1], host: match[2], port: Number(match[3]) });
}

export async function serve({ allow, watch, ...options }: ServeOptions): Promise<void> {
  const callers = allow?.map((text) => ({ aeTitle: text.split('@')[0], address: text.split('@').at(1) }));
  const settings = settingsFor({
    ...options,
    ...(callers && { callers, listens: true }),
    ...(watch !== undefined && { watchedFolder: watch }),
  });
  const { network, folders } = settings;
  if (!network.listens && !network.watchedFolder)
    throw new InputError('The node has nothing to do. Give --allow TITLE, or --watch FOLDER.');
  const node = new DicomNode(
    { store: folders.store, network, engine: engineChoiceOf(folders.models, settings) },
    inform,
  );
  try {
    await node.start();
    await Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
  } finally {
    await node.close();
  }
}

export async function testDestination(to: string, options: NetworkOptions): Promise<void> {
  const { network } = settingsFor(options);
  await echo(network.aeTitle, destinationOf(to, network));
  print(`${to} answers.`);
}

export async function send(path: string, to: string, options: NetworkOptions): Promise<void> {
  const { network } = settingsFor(options);
  await sendStructures(network.aeTitle, destinationOf(to, network), path, readFileSync(path));
  print(`Sent to ${to}.`);
}
