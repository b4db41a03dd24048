import { loadApplication } from '../src/cobol/load.ts';
import { ParityError } from '../src/errors.ts';
import { chooseEngine } from '../src/sandbox/choose.ts';
import { Compiler } from '../src/toolchain/compiler.ts';
import { PROFILE_NAMES } from '../src/toolchain/profile.ts';
import { checkLayouts } from './cobc-layouts.ts';
import { programsIn } from './programs.ts';

/** Compares our layouts with cobc's for every program in some folders, under each profile that compiles it. */
export async function layouts(folders: string[]): Promise<boolean> {
  const compiler = new Compiler(await chooseEngine({ role: 'cobol', engine: 'auto', sandbox: true }));
  const total = { programs: 0, refused: 0, sizes: 0, offsets: 0, disagreeing: 0 };
  try {
    for (const path of folders.flatMap(programsIn)) {
      const checks = await Promise.all(
        PROFILE_NAMES.map((profile) =>
          loadApplication(path, { includes: [], profile, alone: true }, compiler).then(
            (application) => checkLayouts(application, compiler),
            (error) =>
              error instanceof ParityError && error.code === 'source'
                ? undefined
                : Promise.reject(new Error(path, { cause: error })),
          ),
        ),
      );
      const made = checks.filter((check) => check !== undefined);
      const disagreements = made.flatMap((check) => check.disagreements);
      total[made.length > 0 ? 'programs' : 'refused']++;
      for (const { sizes, offsets } of made)
        Object.assign(total, { sizes: total.sizes + sizes, offsets: total.offsets + offsets });
      if (disagreements.length === 0) continue;
      total.disagreeing++;
      console.log([path, ...disagreements.slice(0, 3)].join('\n  '));
    }
  } finally {
    await compiler.close();
  }
  console.log(
    `${total.programs} programs compile, and ${total.refused} do not. ${total.sizes} sizes and ${total.offsets} offsets were compared. ` +
      `${total.disagreeing} programs disagree with cobc.`,
  );
  return total.disagreeing === 0;
}
