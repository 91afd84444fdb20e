import { data, type Element, type Elements } from 'dcmjs';
import manifest from '../../package.json' with { type: 'json' };
import { joinBytes } from '../collections';
import { IMPLICIT_LITTLE_ENDIAN, definitionOf } from './dataset';
import type { ImageReference } from './identity';

type Value = string | number | readonly number[] | Int16Array | readonly Attributes[];

/** Attributes by keyword. `undefined` leaves one out, and an empty string writes it empty. */
export interface Attributes {
  readonly [keyword: string]: Value | undefined;
}

export const SOFTWARE_VERSION = manifest.version;
const IMPLEMENTATION_UID = '2.25.191462083716503924780412563398157204519';

export const newUid = (): string => data.DicomMetaDictionary.uid();

/** DICOM's DA and TM for a moment, in local time. */
export function dateAndTime(moment: Date): [date: string, time: string] {
  const local = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  const digits = local.toISOString().replace(/\D/g, '');
  return [digits.slice(0, 8), digits.slice(8, 14)];
}

/** Six decimals leave room for a sign and eight digits in DS's 16 characters. */
function decimal(value: number): string {
  if (!(Math.abs(value) < 1e8)) throw new Error(`${value} cannot be written as a DICOM decimal`);
  return String(Math.round(value * 1e6) / 1e6);
}

function isLatin1(attributes: Attributes): boolean {
  return Object.entries(attributes).every(([keyword, value]) =>
    definitionOf(keyword).vr === 'SQ'
      ? ((value ?? []) as Attributes[]).every(isLatin1)
      : typeof value !== 'string' || /^[\t-~\xa0-\xff]*$/.test(value),
  );
}

function encodeElement(keyword: string, value: Value, latin1: boolean): Element {
  const { vr } = definitionOf(keyword);
  if (vr === 'SQ') return { vr, Value: (value as Attributes[]).map((item) => encodeElements(item, latin1)) };
  if (value instanceof Int16Array) return { vr: 'OW', Value: [value.slice().buffer] };
  if (vr === 'US') return { vr, Value: [value] };
  const text =
    typeof value === 'string'
      ? value
      : (typeof value === 'number' ? [value] : (value as number[])).map(decimal).join('\\');
  // dcmjs writes all text as UTF-8. Implicit VR stores no VR, so text can pass through it as bytes.
  const isAscii = typeof value !== 'string';
  const bytes = latin1 && !isAscii ? Uint8Array.from(text, (c) => c.charCodeAt(0)) : new TextEncoder().encode(text);
  const padded = new Uint8Array(bytes.length + (bytes.length % 2)).fill(vr === 'UI' ? 0 : 0x20);
  padded.set(bytes);
  return { vr: 'OB', Value: [padded.buffer] };
}

function encodeElements(attributes: Attributes, latin1: boolean): Elements {
  const elements: Elements = {};
  for (const [keyword, value] of Object.entries(attributes)) {
    if (value !== undefined) elements[definitionOf(keyword).tag] = encodeElement(keyword, value, latin1);
  }
  return elements;
}

function emptyFile(
  syntax: string,
  { sopClassUid, sopInstanceUid }: ImageReference,
): InstanceType<typeof data.DicomDict> {
  return new data.DicomDict({
    '00020001': { vr: 'OB', Value: [Uint8Array.of(0, 1).buffer] },
    '00020002': { vr: 'UI', Value: [sopClassUid] },
    '00020003': { vr: 'UI', Value: [sopInstanceUid] },
    '00020010': { vr: 'UI', Value: [syntax] },
    '00020012': { vr: 'UI', Value: [IMPLEMENTATION_UID] },
    '00020013': { vr: 'SH', Value: [`TRIGONE_${SOFTWARE_VERSION}`] },
  });
}

/** A Part 10 file in Implicit VR Little Endian: ISO_IR 100 where the text fits it, otherwise UTF-8. */
export function encodeDicom(attributes: Attributes & { SOPClassUID: string; SOPInstanceUID: string }): Uint8Array {
  const file = emptyFile(IMPLICIT_LITTLE_ENDIAN, {
    sopClassUid: attributes.SOPClassUID,
    sopInstanceUid: attributes.SOPInstanceUID,
  });
  const latin1 = isLatin1(attributes);
  file.dict = encodeElements({ ...attributes, SpecificCharacterSet: latin1 ? 'ISO_IR 100' : 'ISO_IR 192' }, latin1);
  return new Uint8Array(file.write());
}

/** A data set from the network as a Part 10 file, byte for byte. */
export function withMetaHeader(dataset: Uint8Array, syntax: string, stated: ImageReference): Uint8Array {
  return joinBytes([new Uint8Array(emptyFile(syntax, stated).write()), dataset]);
}

/** The data set of a Part 10 file. The preamble, its mark and the header's length take 144 bytes. */
export function withoutMetaHeader(file: Uint8Array): Uint8Array {
  return file.subarray(144 + new DataView(file.buffer, file.byteOffset).getUint32(140, true));
}
