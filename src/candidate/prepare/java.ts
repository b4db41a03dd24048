import { readFile } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { HARNESS } from '../harness.ts';
import { buildConfined } from './build-confined.ts';
import { JVM_FLAGS } from './command.ts';
import { type Context, inSandbox, type Plan } from './plan.ts';
import { Stager } from './stage.ts';
import { findTool } from './toolchain.ts';

const JAR = `${HARNESS}/classes.jar`;

/** Its arguments are javac's. Nothing on the host is writable, so the classes come back on stdout. */
const COMPILE = `
javac=$1 jar=$2; shift 2
mkdir classes && "$javac" "$@" -d classes >&2 && "$jar" ${JVM_FLAGS.map((flag) => `-J${flag}`).join(' ')} cfM0 classes.jar -C classes . >&2 && cat classes.jar
`;

/** Compiles Java source once, with the sources and jars beside it. */
export async function prepareJava(file: string, context: Context): Promise<Plan> {
  const { executable: javac, toolchains } = await findTool('javac', context);
  const beside = (tool: string): string => (javac.includes('/') ? join(dirname(javac), tool) : tool);
  const stager = new Stager(context);
  const staged = await stager.add(file);
  const { packageName, mainClass } = namesIn(await readFile(file, 'utf8'), basename(file, '.java'));
  const packagePath = packageName ? sep + packageName.replaceAll('.', sep) : '';
  const folder = dirname(file);
  const root = packagePath && folder.endsWith(packagePath) ? folder.slice(0, -packagePath.length) : folder;
  if (root !== folder) await stager.addTree(join(root, packageName.split('.')[0] ?? ''), /\.java$/);

  const libraries = `${inSandbox(context, folder)}/*`;
  const flags = [...JVM_FLAGS.map((flag) => `-J${flag}`), '-J-Dfile.encoding=UTF-8', '-proc:none', '-nowarn'];
  const paths = ['-sourcepath', inSandbox(context, root), '-cp', libraries];
  const compile = ['sh', '-c', COMPILE, 'sh', javac, beside('jar'), ...flags, ...paths, staged];
  await context.scratch.stage(JAR, await buildConfined(compile, toolchains, context));

  const main = packageName ? `${packageName}.${mainClass}` : mainClass;
  const argv = [beside('java'), ...JVM_FLAGS, '-cp', `${context.code}/${JAR}:${libraries}`, main];
  return {
    kind: 'script',
    program: { kind: 'command', argv, env: {} },
    emulated: false,
    toolchains,
    literals: stager.literals,
  };
}

/** The main class is the one that the file is named for, or else its first. */
function namesIn(source: string, fileName: string): { packageName: string; mainClass: string } {
  const code = source.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\//g, ' ');
  const classes = [...code.matchAll(/\b(?:class|record|enum|interface)\s+([\w$]+)/g)].map(([, name]) => name);
  return {
    packageName: /^\s*package\s+([\w.]+)\s*;/.exec(code)?.[1] ?? '',
    mainClass: classes.includes(fileName) ? fileName : (classes[0] ?? fileName),
  };
}
