import { data } from 'dcmjs';

const { DicomMessage, Tag, ValueRepresentation } = data;
const UN = 0x4e55;
const UNDEFINED_LENGTH = 0xffffffff;
const HEADER_BYTES = 12;

/**
 * An archive that makes a file's VRs explicit writes each sequence that it does not know as UN of undefined length,
 * with its items left implicit (PS3.5 6.2.2). dcmjs 1.1 takes that for compressed pixels, and fails on the whole file.
 */
export function readUnknownSequences(implicit: string): void {
  const readTag = DicomMessage._readTag;
  DicomMessage._readTag = (stream, syntax, options) => {
    const { view, offset, size } = stream;
    const isUnknownSequence =
      syntax !== implicit &&
      offset + HEADER_BYTES <= size &&
      view.getUint16(offset + 4, true) === UN &&
      view.getUint32(offset + 8, true) === UNDEFINED_LENGTH;
    if (!isUnknownSequence) return readTag(stream, syntax, options);
    stream.setEndian(true);
    const [tag, vr] = [Tag.readTag(stream), ValueRepresentation.createByTypeString('SQ')];
    stream.increment(HEADER_BYTES - 4);
    const { value } = vr.read(stream, UNDEFINED_LENGTH, implicit, {
      readItem: (item, itemSyntax) => DicomMessage._read(item, itemSyntax),
    });
    return { tag, vr, values: value, rawValues: value };
  };
}
