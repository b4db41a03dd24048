import { posix } from 'node:path';
import type { Bytes } from '../data/bytes.ts';
import { ParityError } from '../errors.ts';
import { BuildFailure, type Compiler } from '../toolchain/compiler.ts';
import type { Profile } from '../toolchain/profile.ts';
import { type Library, type SourceFile, withoutComments } from './library.ts';

export interface Preprocessed {
  /** cobc's output, with COPY and REPLACE expanded. */
  text: Bytes;
  /** The source and its copybooks, by the names that the text's `#line` marks use. */
  files: Map<string, SourceFile>;
}

const MAIN = 'program.cbl';
/** Deep enough for a COPY that climbs out of its folder with `..`. */
const COPY_FOLDER = 'copy/a/b/c';
const MAX_ERRORS_SHOWN = 8;

/** Has cobc expand and check a source, in fixed format or else in free format. The user's files are only read. */
export async function preprocess(
  source: SourceFile,
  library: Library,
  profile: Profile,
  compiler: Compiler,
): Promise<Preprocessed> {
  const { files, doubts } = gatherCopybooks(source, library);
  const contents = Object.fromEntries([...files].map(([name, { text }]) => [posix.normalize(name), text]));
  const flags = [...profile.flags(await compiler.version()), '-w', '-I', COPY_FOLDER];
  const script = `cobc -fsyntax-only -fmax-errors=${MAX_ERRORS_SHOWN * 2} "$@" && cobc -E "$@"`;
  let firstFailure: string | undefined;
  for (const format of startsInMargin(source.text) ? ['-free', '-fixed'] : ['-fixed', '-free']) {
    try {
      const text = await compiler.step(['sh', '-c', script, 'sh', ...flags, format, MAIN], contents);
      checkNothingSwallowed(source, text);
      return { text, files };
    } catch (error) {
      if (!(error instanceof BuildFailure)) throw error;
      firstFailure ??= error.message;
    }
  }
  throw explain(firstFailure ?? '', source, files, doubts);
}

/** cobc runs confined, so every copybook that it may ask for is found first. A doubt matters only if it does ask. */
function gatherCopybooks(
  source: SourceFile,
  library: Library,
): { files: Map<string, SourceFile>; doubts: Map<string, ParityError> } {
  const files = new Map([[MAIN, source]]);
  const doubts = new Map<string, ParityError>();
  for (const { text } of files.values()) {
    for (const name of copiedNames(text)) {
      const staged = `${COPY_FOLDER}/${name}`;
      if (files.has(staged) || !posix.normalize(staged).startsWith('copy/')) continue;
      try {
        const found = library.copybook(name);
        if (found && found.path !== source.path) files.set(staged, found);
      } catch (error) {
        if (!(error instanceof ParityError)) throw error;
        doubts.set(name, error);
      }
    }
  }
  return { files, doubts };
}

function copiedNames(text: Bytes): Set<string> {
  const code = withoutComments(text);
  const inColumns = code.replace(/^.{0,7}(.{0,65}).*$/gm, '$1');
  const name = String.raw`(?:"([^"\n]+)"|'([^'\n]+)'|([\w@#$/-]+(?:\.\w+)?))`;
  const copy = new RegExp(String.raw`(?<![\w-])(?:COPY|INCLUDE)\s+${name}(?:\s+(?:OF|IN)\s+${name})?`, 'gi');
  const names = [...`${inColumns}\n${code}`.matchAll(copy)].flatMap((match) => {
    const [member = '', folder] = match.slice(1).filter(Boolean);
    return folder ? [`${folder}/${member}`, member] : [member];
  });
  return new Set(names);
}

function startsInMargin(text: Bytes): boolean {
  return /^ {0,6}(IDENTIFICATION\s+DIVISION|ID\s+DIVISION|PROGRAM-ID)\b/im.test(text);
}

/** A comment paragraph runs on to the next line that starts in area A, and cobc accepts the empty program that is left. */
function checkNothingSwallowed({ path, text }: SourceFile, preprocessed: Bytes): void {
  const count = (code: Bytes): number => code.match(/^[\d\s]*PROCEDURE\s+DIVISION\b/gim)?.length ?? 0;
  const code = withoutComments(text);
  if (count(preprocessed) > 0 || count(code) === 0) return;
  const paragraph = /\b(AUTHOR|INSTALLATION|DATE-WRITTEN|DATE-COMPILED|SECURITY|REMARKS)\s*\./i.exec(code);
  if (!paragraph) return;
  const line = code.slice(0, paragraph.index).split('\n').length;
  throw new ParityError(
    'source',
    `${path}:${line}: everything after ${paragraph[1]} is read as a comment, so the program would be empty. ` +
      'That paragraph ends only at a line that starts in columns 8 to 11: move the division headers there, or remove it.',
  );
}

function explain(
  output: string,
  source: SourceFile,
  files: ReadonlyMap<string, SourceFile>,
  doubts: ReadonlyMap<string, ParityError>,
): ParityError {
  const errors = [...output.matchAll(/^(.+?):(\d+): error: (.*)$/gm)].map(([, file = '', line, message = '']) => ({
    where: `${files.get(file)?.path ?? file}:${line}`,
    missing: /^(.*): No such file or directory/.exec(message)?.[1],
    message,
  }));
  const missing = errors.find((error) => error.missing);
  const exec = /^.*\bEXEC\s+(CICS|SQL|DLI)\b/im.exec(withoutComments(source.text));
  if (exec) {
    const where = `${source.path}:${exec.input.slice(0, exec.index).split('\n').length}`;
    return new ParityError('source', `${where}: EXEC ${exec[1]} is not supported.`);
  }
  if (missing?.missing) {
    const message = `${missing.where}: copybook ${missing.missing} was not found. Name its folder with -I FOLDER.`;
    return doubts.get(missing.missing) ?? new ParityError('source', message);
  }
  const lines = errors.slice(0, MAX_ERRORS_SHOWN).map(({ where, message }) => `${where}: ${message}`);
  return new ParityError('source', `${source.path} does not compile:\n${lines.join('\n') || output}`);
}
