export const MAX_NAME_LENGTH = 64;

/** TG-263's limit, beyond which some planning systems cut a name short. */
export const SAFE_NAME_LENGTH = 16;

/** The nearest name that DICOM can hold and that is not taken, whatever its case. */
export function freeName(wanted: string, taken: readonly string[]): string {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  const base = wanted.replace(/[\\\p{Cc}]/gu, '_').trim();
  for (let copy = 1; ; copy++) {
    const suffix = copy === 1 ? '' : `_${copy}`;
    const name = base.slice(0, MAX_NAME_LENGTH - suffix.length).trimEnd() + suffix;
    if (!used.has(name.toLowerCase())) return name;
  }
}
