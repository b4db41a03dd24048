import type { Branch } from './branches.ts';
import type { Application } from './load.ts';
import type { Statement } from './model.ts';
import { reachableStatements } from './reachability.ts';

export interface Reach {
  statements: Set<Statement>;
  isPossible(branch: Branch): boolean;
}

/** What some input may reach. Whatever this leaves out is shown to be unreachable. */
export function analyseReach({ programs }: Application): Reach {
  const statements = new Set(programs.flatMap((program) => [...reachableStatements(program)]));
  return { statements, isPossible: ({ statement }) => statements.has(statement) };
}
