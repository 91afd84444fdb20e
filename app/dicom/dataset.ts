import { data, log, type Elements } from 'dcmjs';
import { InputError, messageOf } from '../errors';
import { readDecimalsAtOnce } from './decimals';
import { readUnknownSequences } from './unknown-sequences';

// dcmjs logs attribute values, which may name the patient.
log.setLevel('silent');
log.getLogger('validation.dcmjs').setLevel('silent');

export const IMPLICIT_LITTLE_ENDIAN = '1.2.840.10008.1.2';

readUnknownSequences(IMPLICIT_LITTLE_ENDIAN);
readDecimalsAtOnce();

const definitions = new Map<string, { tag: string; vr: string }>();

export function definitionOf(keyword: string): { tag: string; vr: string } {
  let definition = definitions.get(keyword);
  if (!definition) {
    const entry = data.DicomMetaDictionary.nameMap[keyword];
    if (!entry) throw new Error(`${keyword} is not a DICOM keyword`);
    definition = { tag: entry.tag.replace(/[(,)]/g, ''), vr: entry.vr };
    definitions.set(keyword, definition);
  }
  return definition;
}

/** Typed access to attributes by keyword. A missing attribute reads as empty. */
export class Dataset {
  constructor(private readonly elements: Elements) {}

  has(keyword: string): boolean {
    return definitionOf(keyword).tag in this.elements;
  }

  values(keyword: string): unknown[] {
    return this.elements[definitionOf(keyword).tag]?.Value ?? [];
  }

  text(keyword: string): string {
    const element = this.elements[definitionOf(keyword).tag];
    const parts = element?.vr === 'PN' ? [element._rawValue].flat() : (element?.Value ?? []);
    return parts
      .filter((part) => typeof part === 'string' || typeof part === 'number')
      .join('\\')
      .replaceAll('\0', '')
      .trim();
  }

  numbers(keyword: string): number[] {
    return this.values(keyword).map((value) => (value === null || value === '' ? NaN : Number(value)));
  }

  number(keyword: string): number | undefined {
    return this.numbers(keyword).find(Number.isFinite);
  }

  items(keyword: string): Dataset[] {
    return this.values(keyword).map((item) => new Dataset(item as Elements));
  }
}

export const hasPreamble = (bytes: Uint8Array): boolean => String.fromCharCode(...bytes.subarray(128, 132)) === 'DICM';

/** True for a DICOM file, with or without its preamble, in which case it starts with group 2 or 8. */
export function looksLikeDicom(bytes: Uint8Array): boolean {
  if (hasPreamble(bytes)) return true;
  return (
    bytes.length > 132 && (bytes[0] === 2 || bytes[0] === 8) && bytes[1] === 0 && bytes[2] < 0x20 && bytes[3] === 0
  );
}

/** The SOP class in a file's meta header, read from its first bytes alone. Cut short, it has no whole class. */
export function statedClassOf(start: Uint8Array): string | undefined {
  const text = String.fromCharCode(...start.subarray(0, 256));
  const at = text.indexOf('\x02\0\x02\0UI');
  return at < 0 ? undefined : /^(1\.[\d.]+)[\0 ]?.\0.\0/s.exec(text.slice(at + 8))?.[1];
}

function damaged(name: string, cause: string): InputError {
  return new InputError(`${name}: the file is truncated or damaged (${cause}). Copy or export it again.`);
}

function readElements(name: string, bytes: Uint8Array, until?: string): Elements {
  const whole = bytes.byteLength === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes);
  try {
    const { meta, dict } = data.DicomMessage.readFile(whole.buffer, {
      noCopy: true,
      allowMissingHeader: true,
      untilTag: until && definitionOf(until).tag,
    });
    return Object.assign(dict, meta);
  } catch (error) {
    throw damaged(name, messageOf(error));
  }
}

/** Reads the attributes before the keyword `until`, or all. */
export function parseDicom(name: string, bytes: Uint8Array, until?: string): Dataset {
  if (!looksLikeDicom(bytes)) throw new InputError(`${name}: not a DICOM file. Choose a file exported as DICOM.`);
  const dataset = new Dataset(readElements(name, bytes, until));
  // A file cut between two attributes parses. Its meta header still says what it should have held.
  const stated = dataset.text('MediaStorageSOPClassUID');
  if (stated && !dataset.has('SOPInstanceUID')) throw damaged(name, 'it ends early');
  return dataset;
}
