export const FILE_OPERATIONS = ['open', 'close', 'read', 'write', 'rewrite', 'delete', 'start'] as const;
export type FileOperation = (typeof FILE_OPERATIONS)[number];

/** An injected file status: the `count`th such operation on the file does nothing, and returns `status`. */
export interface FileFault {
  file: string;
  operation: FileOperation;
  /** From 1, over the whole case. Sequential and keyed reads count together. */
  count: number;
  status: string;
}
