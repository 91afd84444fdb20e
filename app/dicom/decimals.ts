import { data } from 'dcmjs';

const decoder = new TextDecoder();

/**
 * A structure set is nearly all decimal strings. dcmjs 1.1 builds each a letter at a time, and drops a decimal comma,
 * which some systems write in their own locale: 12,5 would be 125. What is not a number is still left to it.
 */
export function readDecimalsAtOnce(): void {
  const decimals = data.ValueRepresentation.createByTypeString('DS');
  const read = decimals.read.bind(decimals);
  decimals.read = (stream, length, ...rest) => {
    const { view, offset, size } = stream;
    if (length === 0 || offset + length > size) return read(stream, length, ...rest);
    const text = decoder.decode(new Uint8Array(view.slice(offset, offset + length)));
    const rawValue = text.replaceAll('\0', '').replaceAll(',', '.').split('\\');
    const value = rawValue.map(Number);
    if (!value.every((number, i) => Number.isFinite(number) && (number !== 0 || rawValue[i].trim())))
      return read(stream, length, ...rest);
    stream.increment(length);
    return { value, rawValue };
  };
}
