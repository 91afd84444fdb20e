import type { SeriesListing } from '../../app/dicom/catalogue';
import { isCompressed, type Decompress } from '../../app/dicom/pixels';

type Decoder = 'decodeRle' | 'decodeJpeg' | 'decodeJpegLs' | 'decodeJpeg2000' | 'decodeHtJpeg2000';

const ENDINGS: Record<Decoder, readonly string[]> = {
  decodeRle: ['5'],
  decodeJpeg: ['4.51', '4.57', '4.70'],
  decodeJpegLs: ['4.80', '4.81'],
  decodeJpeg2000: ['4.90', '4.91'],
  decodeHtJpeg2000: ['4.201', '4.202', '4.203'],
};

/** By transfer syntax. */
export const DECODERS = new Map(
  Object.entries(ENDINGS).flatMap(([decoder, endings]) =>
    endings.map((ending) => [`1.2.840.10008.1.2.${ending}`, decoder as Decoder]),
  ),
);

/** Loads the codecs only for a series that needs them. Each gets a fresh instance, which no damaged file has upset. */
export async function decompressorFor({ slices }: SeriesListing): Promise<Decompress | undefined> {
  if (!slices.some(({ format }) => isCompressed(format))) return undefined;
  const { NativeCodecs, Context, log } = (await import('dcmjs-codecs')).default;
  log.setLevel('silent');
  await NativeCodecs.initializeAsync();
  return (encodedBuffer, { rows, columns, format }) => {
    const decoder = DECODERS.get(format.syntax);
    if (!decoder) throw new Error('unknown transfer syntax');
    const decoded = NativeCodecs[decoder](
      new Context({
        width: columns,
        height: rows,
        bitsAllocated: 16,
        bitsStored: format.bitsStored,
        samplesPerPixel: 1,
        pixelRepresentation: Number(format.isSigned),
        planarConfiguration: 0,
        photometricInterpretation: 'MONOCHROME2',
        encodedBuffer,
      }),
    );
    const bytes = decoded.getDecodedBuffer();
    if (bytes?.length !== 2 * rows * columns) throw new Error('another size than the header states');
    return bytes;
  };
}
