import { existsSync, readdirSync } from 'node:fs';

/** The path of libfaketime, in its thread-safe build, since Java and Node ask the time from many threads. */
export function findFaketime(): string | undefined {
  const multiarch = readdirSync('/usr/lib').filter((name) => name.includes('-linux-'));
  return [...multiarch.map((name) => `/usr/lib/${name}`), '/usr/lib64', '/usr/lib', '/usr/local/lib']
    .flatMap((folder) => [`${folder}/faketime/libfaketimeMT.so.1`, `${folder}/libfaketimeMT.so.1`])
    .find(existsSync);
}

/** The variables that stop the wall clock at an instant. The monotonic clock runs on, or no timed wait would end. */
export function frozenClock(library: string, clock: string): Record<string, string> {
  return {
    LD_PRELOAD: library,
    // The library reads the fraction as a float, which may fall just short of the millisecond.
    FAKETIME: new Date(clock).toISOString().replace('T', ' ').replace('.000Z', '').replace('Z', '0005'),
    FAKETIME_DONT_FAKE_MONOTONIC: '1',
    // With this work-around on, the JVM's timed waits return at once and spin.
    FAKETIME_FORCE_MONOTONIC_FIX: '0',
    NO_FAKE_STAT: '1',
  };
}
