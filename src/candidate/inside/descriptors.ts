import { closeSync, fstatSync, readdirSync } from 'node:fs';

const LISTING = process.platform === 'linux' ? '/proc/self/fd' : '/dev/fd';

/** Returns a function that lists the files opened since, and not closed. Node's own pipes and sockets are left out. */
export function watchDescriptors(): () => number[] {
  const known = new Set(readdirSync(LISTING).filter((fd) => kindOf(Number(fd)) !== 'closed'));
  return () => {
    const open = readdirSync(LISTING).filter((fd) => !known.has(fd));
    // The listing itself is always one of them, and looking at a closed descriptor is slow.
    return open.length > 1 ? open.map(Number).filter((fd) => kindOf(fd) === 'file') : [];
  };
}

export function closeAll(descriptors: readonly number[]): void {
  for (const fd of descriptors) closeSync(fd);
}

function kindOf(fd: number): 'file' | 'other' | 'closed' {
  try {
    const stats = fstatSync(fd);
    return stats.isFile() || stats.isDirectory() ? 'file' : 'other';
  } catch {
    return 'closed';
  }
}
