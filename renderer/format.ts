import type { Colour } from '../app/structures/structure';

export const cssColour = (colour: Colour): string =>
  `#${colour.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;

export function colourOf(css: string): Colour {
  const value = parseInt(css.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export const formatCc = (cc: number): string => `${cc.toFixed(cc < 1000 ? 1 : 0)} cc`;

/** DICOM's Family^Given^Middle, with any other scripts after it. */
export function formatPersonName(name: string): string {
  const groups = name.split('=').map((group) => {
    const [family, ...others] = group.split('^');
    return [family, others.filter(Boolean).join(' ')].filter(Boolean).join(', ');
  });
  return groups.filter(Boolean).join(' / ');
}

export const formatDate = (date: string): string => date.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
export const fileName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;
export const valueOf = (event: Event): string => (event.target as HTMLInputElement).value;
