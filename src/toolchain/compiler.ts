import type { Bytes } from '../data/bytes.ts';
import { ParityError } from '../errors.ts';
import { toolchainIdentity } from '../sandbox/choose.ts';
import { openSandbox, runConfined } from '../sandbox/open.ts';
import type { Engine, Sandbox } from '../sandbox/sandbox.ts';
import { createScratch } from '../sandbox/scratch.ts';
import { cached } from './cache.ts';

const BUILD_TIME_LIMIT_MS = 600_000;

/** A build step that ended with an error. The message is what the tool printed. */
export class BuildFailure extends Error {}

type Scratch = Awaited<ReturnType<typeof createScratch>>;

/** cobc and gcc, and what they build, in one sandbox that starts when it is first needed. */
export class Compiler {
  readonly engine: Engine;
  readonly #signal: AbortSignal | undefined;
  #scratch?: Promise<Scratch>;
  #sandbox?: Promise<Sandbox>;
  #identity?: Promise<string>;
  #version?: Promise<string>;
  #folders = 0;

  constructor(engine: Engine, signal?: AbortSignal) {
    this.engine = engine;
    this.#signal = signal;
  }

  /** Such as `3.1.2.0`. */
  version(): Promise<string> {
    this.#version ??= this.step(['cobc', '--version'], {}).then(
      (text) => /\d+\.\d+\S*/.exec(text)?.[0] ?? text,
      (cause: unknown) => {
        if (!(cause instanceof BuildFailure)) throw cause;
        throw new ParityError('setup', `cobc does not run: ${cause.message}\nRun "cobol-parity doctor".`);
      },
    );
    return this.#version;
  }

  /** Runs a command in a writable copy of `files`, and gives its standard output. Successes are cached. */
  async step(command: readonly string[], files: Record<string, Bytes>): Promise<Bytes> {
    this.#identity ??= toolchainIdentity(this.engine);
    const inputs = [await this.#identity, ...command, ...Object.entries(files).flat()];
    const output = await cached(inputs, async () => {
      const { sandbox, folder } = await this.install({ ...files, '.step': '' });
      const inCopy = 'd=$(mktemp -d -p "$1") && cp -R "$2/." "$d" && cd "$d" && shift 2 && TMPDIR=$d "$@"';
      const script = `${inCopy}; status=$?; rm -rf "$d"; exit $status`;
      const { exitCode, stdout, stderr } = await runConfined(
        sandbox,
        ['sh', '-c', script, 'sh', sandbox.temp, folder, ...command],
        { timeout: BUILD_TIME_LIMIT_MS },
      );
      this.#signal?.throwIfAborted();
      if (exitCode !== 0) throw new BuildFailure(stderr.trim());
      return stdout;
    });
    return output.toString('latin1');
  }

  /** Shows files inside the sandbox, in a new read-only folder. */
  async install(files: Record<string, Bytes>, executable = false): Promise<{ sandbox: Sandbox; folder: string }> {
    this.#signal?.throwIfAborted();
    this.#scratch ??= createScratch();
    this.#sandbox ??= this.#scratch.then(({ path }) =>
      openSandbox({ engine: this.engine, role: 'cobol', folder: path, signal: this.#signal }),
    );
    const name = String(++this.#folders);
    const [scratch, sandbox] = await Promise.all([this.#scratch, this.#sandbox]);
    for (const [path, content] of Object.entries(files)) {
      await scratch.stage(`${name}/${path}`, Buffer.from(content, 'latin1'), { executable });
    }
    return { sandbox, folder: `${sandbox.code}/${name}` };
  }

  async close(): Promise<void> {
    await (await this.#sandbox?.catch(() => undefined))?.close();
    await (await this.#scratch?.catch(() => undefined))?.remove();
  }
}
