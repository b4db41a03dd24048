export const PROFILE_NAMES = ['ibm', 'gnucobol'] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

/** How a profile stores data and names files. */
export interface Dialect {
  sign: 'ascii' | 'ebcdic';
  /** The bytes of a binary item of one or two digits. */
  smallestBinary: 1 | 2;
  /** `ASSIGN TO word` names a DD, never a data item. */
  assignsExternally: boolean;
}

export interface Profile extends Dialect {
  name: ProfileName;
  /** Rises when a change to the profile can change an outcome, and so makes keys stale. */
  revision: number;
  flags(compilerVersion: string): string[];
}

export const PROFILES: Record<ProfileName, Profile> = {
  gnucobol: {
    name: 'gnucobol',
    revision: 1,
    sign: 'ascii',
    smallestBinary: 1,
    assignsExternally: false,
    flags: () => [],
  },
  ibm: {
    name: 'ibm',
    revision: 1,
    sign: 'ebcdic',
    smallestBinary: 2,
    assignsExternally: true,
    flags: (version) => [
      '-std=ibm',
      '-fsign=EBCDIC',
      '-fbinary-truncate',
      // -std=ibm alone cuts intermediate results as OS/VS COBOL did, and loses cents.
      '-fno-arithmetic-osvs',
      // 3.2 would fill unset storage with nulls; 3.1 rejects the flag.
      ...(version.startsWith('3.1') ? [] : ['-fdefaultbyte=init']),
    ],
  },
};

export function otherProfile(name: ProfileName): ProfileName {
  return name === 'ibm' ? 'gnucobol' : 'ibm';
}
