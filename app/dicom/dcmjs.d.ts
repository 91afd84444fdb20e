// dcmjs ships no types. These are the parts that Trigone calls.
declare module 'dcmjs' {
  export interface Element {
    vr: string;
    Value?: unknown[];
    _rawValue?: unknown;
  }
  export type Elements = Partial<Record<string, Element>>;

  interface DicomDict {
    meta: Elements;
    dict: Elements;
    write(): ArrayBuffer;
  }

  interface Stream {
    view: Pick<DataView, 'getUint16' | 'getUint32'> & { slice(start: number, end: number): ArrayBuffer };
    offset: number;
    size: number;
    increment(bytes: number): void;
    setEndian(isLittle: boolean): void;
  }
  type ReadItem = (stream: Stream, syntax: string) => Elements;

  export const log: { setLevel(level: 'silent'): void; getLogger(name: string): { setLevel(level: 'silent'): void } };
  export const data: {
    DicomDict: new (meta: Elements) => DicomDict;
    Tag: { readTag(stream: Stream): unknown };
    ValueRepresentation: {
      createByTypeString(vr: 'SQ'): {
        read(stream: Stream, length: number, syntax: string, options: { readItem: ReadItem }): { value: unknown };
      };
      createByTypeString(vr: 'DS'): {
        read(stream: Stream, length: number, ...rest: unknown[]): { value: unknown; rawValue: unknown };
      };
    };
    DicomMessage: {
      _read: ReadItem;
      _readTag: (stream: Stream, syntax: string, options?: unknown) => unknown;
      readFile(
        buffer: ArrayBufferLike,
        options: { noCopy?: boolean; allowMissingHeader?: boolean; untilTag?: string },
      ): DicomDict;
    };
    DicomMetaDictionary: {
      nameMap: Partial<Record<string, { tag: string; vr: string }>>;
      uid(): string;
    };
  };
}
