import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventSchema, type AuditEvent } from '../../app/cases/entry';
import { caseFolder } from './layout';

const pathOf = (store: string, id: string): string => join(caseFolder(store, id), 'audit.jsonl');

export const eventOf = (by: string, what: string): AuditEvent => ({ at: new Date().toISOString(), by, what });

/** Each event starts its own line, so one that a crash cut short spoils no other. */
export function appendEvents(store: string, id: string, events: readonly AuditEvent[]): void {
  const lines = events.map((event) => `\n${JSON.stringify(event)}`).join('');
  if (lines) appendFileSync(pathOf(store, id), lines, { mode: 0o600, flush: true });
}

export function readEvents(store: string, id: string): AuditEvent[] {
  const lines = existsSync(pathOf(store, id)) ? readFileSync(pathOf(store, id), 'utf8').split('\n') : [];
  return lines.flatMap((line) => {
    try {
      return eventSchema.parse(JSON.parse(line));
    } catch {
      return [];
    }
  });
}
