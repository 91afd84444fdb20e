import dimse from 'dcmjs-dimse';

// The library logs callers and data sets.
dimse.log.setLevel('silent');

/** A data set as the bytes that cross the wire. The library would parse and rewrite them, and lose character sets. */
export class RawDataset extends dimse.Dataset {
  constructor(
    readonly bytes: Buffer,
    syntax: string,
    elements: Record<string, string> = {},
  ) {
    super(elements, syntax);
  }

  override getDenaturalizedDataset(): Buffer {
    return this.bytes;
  }
}

export { dimse };
