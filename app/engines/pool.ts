export type Tasks = Record<string, (...args: never[]) => unknown>;

/** Runs named functions on several threads. Large arguments must lie in shared memory, since the rest is copied. */
export interface Pool<T extends Tasks> {
  readonly size: number;
  run<Name extends keyof T & string>(name: Name, ...args: Parameters<T[Name]>): Promise<ReturnType<T[Name]>>;
}
