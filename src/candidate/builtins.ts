/** Node's modules that only compute. Of `os`, a module gets `EOL` alone. */
export const MODULE_BUILTINS = [
  ...['assert', 'assert/strict', 'buffer', 'events', 'os', 'path', 'path/posix', 'string_decoder', 'url'],
  ...['util', 'util/types'],
];

/** Those that a worker can lend to a script. A script that imports any other gets a real process for each case. */
export const EMULATED_BUILTINS = [
  ...MODULE_BUILTINS,
  ...['console', 'fs', 'fs/promises', 'process', 'readline', 'readline/promises'],
  ...['stream', 'stream/consumers', 'stream/promises'],
];

const NETWORK = 'reaches the network';
const OTHER_CODE = 'runs code that is not in the source';

/** Those that the gate refuses to every candidate, and what each does. */
export const REFUSED_BUILTINS = new Map([
  ...['net', 'http', 'https', 'http2', 'dgram', 'dns', 'tls'].map((name) => [name, NETWORK] as const),
  ...['child_process', 'cluster', 'worker_threads'].map((name) => [name, 'starts other programs or threads'] as const),
  ...['vm', 'module', 'repl', 'wasi', 'inspector', 'v8'].map((name) => [name, OTHER_CODE] as const),
]);

export const REFUSED_GLOBALS = new Map([
  ...['fetch', 'WebSocket', 'XMLHttpRequest', 'EventSource'].map((name) => [name, NETWORK] as const),
  ...['eval', 'WebAssembly'].map((name) => [name, OTHER_CODE] as const),
]);
