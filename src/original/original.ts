import { inferInterface } from '../cobol/interface.ts';
import type { Application } from '../cobol/load.ts';
import type { ProgramInterface } from '../data/interface.ts';
import type { Compiler } from '../toolchain/compiler.ts';
import { buildInstrumented, buildPlain } from './build.ts';
import { canAccelerate, install } from './install.ts';
import type { Instrumentation } from './rewrite-c.ts';
import { ServerPool } from './server.ts';

/** The original program, built and ready to run. */
export interface Original extends Instrumentation {
  application: Application;
  interface: ProgramInterface;
  /** The instrumented build, with a new process for each case. */
  judge: ServerPool;
  /** The same build on the accelerator, where the program allows it. */
  searcher: ServerPool;
  isAccelerated: boolean;
  /** The build with no instrumentation. */
  plain(): Promise<ServerPool>;
  close(): Promise<void>;
}

export async function openOriginal(application: Application, compiler: Compiler): Promise<Original> {
  const inferred = inferInterface(application);
  const { executable, ...instrumentation } = await buildInstrumented(application, compiler);
  const installed = await install(executable, application, inferred, compiler);
  const judge = new ServerPool(installed, 'fork');
  const isAccelerated = canAccelerate(application, inferred);
  const searcher = new ServerPool(installed, isAccelerated ? 'snapshot' : 'fork');
  let plain: Promise<ServerPool> | undefined;
  return {
    ...instrumentation,
    application,
    interface: inferred,
    judge,
    searcher,
    isAccelerated,
    plain() {
      plain ??= openPlain(application, inferred, compiler);
      return plain;
    },
    async close() {
      await Promise.all([judge.close(), searcher.close(), plain?.then((pool) => pool.close(), Boolean)]);
    },
  };
}

export async function openPlain(
  application: Application,
  through: ProgramInterface,
  compiler: Compiler,
): Promise<ServerPool> {
  return new ServerPool(await install(await buildPlain(application, compiler), application, through, compiler), 'fork');
}
