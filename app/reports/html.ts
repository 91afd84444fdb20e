import escapeHtml from 'escape-html';

/** Markup that is already safe. */
export class Html {
  constructor(readonly text: string) {}
}

type Part = Html | string | number | readonly Part[];

const markupOf = (part: Part): string =>
  part instanceof Html ? part.text : typeof part === 'object' ? part.map(markupOf).join('') : escapeHtml(String(part));

/** A template in which every value but nested markup stays text. */
export function markup(strings: TemplateStringsArray, ...parts: readonly Part[]): Html {
  return new Html(String.raw({ raw: strings }, ...parts.map(markupOf)));
}

export const figure = (value: number, decimals: number): string =>
  Number.isFinite(value) ? value.toFixed(decimals) : '–';

export function table(headings: readonly string[], rows: readonly (readonly Part[])[]): Html {
  return markup`<table><thead><tr>${headings.map((text) => markup`<th>${text}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`)}</tbody></table>`;
}

/** A whole page, which loads nothing and runs nothing. */
export function page(title: string, body: Html): string {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>${title}</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 12px/1.45 system-ui, sans-serif; color: #1b222c; max-width: 60rem; margin: 1.5rem auto; padding: 0 1rem; }
h2 { margin-top: 1.6em; break-after: avoid; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.2rem 0.9rem 0.2rem 0; text-align: left; vertical-align: top; border-bottom: 1px solid #d5dae1; }
td:last-child { overflow-wrap: anywhere; }
tr, figure { break-inside: avoid; }
figure { display: inline-block; width: 31%; margin: 0 2% 1rem 0; vertical-align: top; overflow-wrap: anywhere; }
figure svg { display: block; width: 100%; }
.flag { color: #a33b00; font-weight: 600; }
</style></head><body><h1>${title}</h1>
${body}</body></html>
`.text;
}
