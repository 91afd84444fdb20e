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

  export const log: { setLevel(level: 'silent'): void; getLogger(name: string): { setLevel(level: 'silent'): void } };
  export const data: {
    DicomDict: new (meta: Elements) => DicomDict;
    DicomMessage: {
      readFile(buffer: ArrayBufferLike, options: { noCopy?: boolean; allowMissingHeader?: boolean }): DicomDict;
    };
    DicomMetaDictionary: {
      nameMap: Partial<Record<string, { tag: string; vr: string }>>;
      uid(): string;
    };
  };
}
