import { join } from 'node:path';
import { type AnswerKey, reachedPoints } from '../key/key.ts';

/** The coverage of a key's cases, as an lcov tracefile. `folder` is the original's. Counts are of cases. */
export function toLcov({ lines, points, cases, interface: { program } }: AnswerKey, folder: string): string {
  const reached = cases.map((each) => reachedPoints([each], points.length));
  const counted = points.map((point, index) => ({ ...point, hits: reached.filter((each) => each[index]).length }));
  const records = lines.map(({ file, hits }) => {
    const own = (kind: string): typeof counted => counted.filter((point) => point.file === file && point.kind === kind);
    const [branches, paragraphs] = [own('branch'), own('paragraph')];
    return [
      `TN:${program.replace(/\W/g, '_')}`,
      `SF:${join(folder, file)}`,
      ...paragraphs.map(({ line, label }) => `FN:${line},${label}`),
      ...paragraphs.map((each) => `FNDA:${each.hits},${each.label}`),
      `FNF:${paragraphs.length}`,
      `FNH:${paragraphs.filter((each) => each.hits > 0).length}`,
      ...branches.map((each, index) => `BRDA:${each.line},0,${index},${each.hits}`),
      `BRF:${branches.length}`,
      `BRH:${branches.filter((each) => each.hits > 0).length}`,
      ...hits.map(([line, count]) => `DA:${line},${count}`),
      `LF:${hits.length}`,
      `LH:${hits.filter(([, count]) => count > 0).length}`,
      'end_of_record\n',
    ].join('\n');
  });
  return records.join('');
}
