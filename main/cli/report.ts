import { explain } from '../files/explain';

/** Names come from users' files, and must not drive the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, '?');

export function print(text: string): void {
  console.log(printable(text));
}

export function jsonOf(value: unknown): string {
  const rounded = (_: string, item: unknown): unknown =>
    typeof item === 'number' ? Math.round(item * 1e4) / 1e4 : item;
  return JSON.stringify(value, rounded, 2);
}

export function printJson(value: unknown): void {
  console.log(jsonOf(value));
}

export function printTable(rows: readonly (readonly string[])[]): void {
  const widths = rows[0].map((_, c) => Math.max(...rows.map((row) => row[c].length)));
  for (const row of rows)
    print(row.map((cell, c) => (c === 0 ? cell.padEnd(widths[c]) : cell.padStart(widths[c]))).join('  '));
}

export function inform(text: string): void {
  console.error(printable(text));
}

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) inform(`warning: ${warning}`);
}

export function fail(error: unknown): void {
  inform(`error: ${explain(error)}`);
  process.exitCode = 1;
}
