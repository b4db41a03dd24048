import { Rejection } from '../candidate/candidate.ts';
import { ParityError } from '../errors.ts';
import type { AnswerKey } from '../key/key.ts';
import { writeKey } from '../key/key-file.ts';
import { otherProfile } from '../toolchain/profile.ts';
import { commandLine } from './command-line.ts';
import { Comparison, type Confirmed } from './comparison.ts';
import { checkCandidateExists, contest, enter, rejected, toCounterexample, withLinesNotRun } from './contest.ts';
import { compareFresh } from './fresh-comparison.ts';
import { Judge } from './judge.ts';
import { type Checked, checkOptions, type VerifyOptions } from './options.ts';
import { recordKey } from './recorder.ts';
import { openReferee, type Referee, staleReasons, storedKey } from './referee.ts';
import type { Result } from './result.ts';
import { inSession, type Session } from './session.ts';
import { shownFields } from './shown-fields.ts';
import { shrink } from './shrink.ts';
import { conclude } from './verdict.ts';

type Options = Checked<'verify'>;

export async function verifyEquivalence(given: VerifyOptions): Promise<Result> {
  const options = checkOptions('verify', given);
  checkCandidateExists(options);
  const stored = await storedKey(options.key);
  return inSession(options, async (session) => {
    const referee = await openReferee(options, session, stored?.origin);
    const { result, found, key } = await verifyWith(referee, options, session, stored);
    const { name, reason } = referee.origin.profile;
    if (
      !found ||
      !key ||
      reason === undefined ||
      !(await passesUnderOtherProfile(found, key.stepLimit, referee, options, session))
    )
      return result;
    const other = otherProfile(name);
    const summary = [
      `The candidate differs under profile ${name}, which was inferred, and is identical under profile ${other}.`,
      `Settle it with --profile ${name} or --profile ${other}, whichever the original really runs under.`,
    ];
    return { ...result, verdict: 'inconclusive', summary };
  });
}

async function verifyWith(
  referee: Referee,
  options: Options,
  session: Session,
  stored?: AnswerKey,
): Promise<{ result: Result; found?: Confirmed; key?: AnswerKey }> {
  const { original, origin, points } = referee;
  const candidate = await enter(options, original.interface, origin, session);
  if (candidate instanceof Rejection) return { result: rejected(candidate, unrecorded(referee)) };

  const reasons = stored ? staleReasons(stored.origin, origin) : [];
  const isReused = stored !== undefined && reasons.length === 0 && stored.points.length === points.all.length;
  const key = isReused ? { ...stored, origin } : await recordKey(referee, session);
  if (!isReused && options.key !== undefined) await writeKey(options.key, key);

  const judge = new Judge(original, points, origin.settings.mask, key.stepLimit);
  const fresh = (comparison: Comparison): Promise<Confirmed | undefined> =>
    compareFresh({ key, referee, judge, count: options.cases, session }, comparison);
  const { comparison, found: first, notes } = await contest(key, candidate, session, fresh);
  if (reasons.length > 0) notes.push(`The key was stale, and has been recorded again: ${reasons.join('; ')}.`);
  if (first) session.progress({ stage: 'shrink' });
  const found = first && (await shrink(first, comparison, referee, judge));
  const [shown] = found ? await judge.judge([found.expected.input], true) : [];
  const displayed = shown ? shownFields(original, shown.reply).filter(({ isGroup }) => !isGroup) : [];
  const counterexample =
    found &&
    toCounterexample(found, original.interface, reproduction(options, referee), ({ kind }) =>
      kind === 'stdout' ? displayed : [],
    );
  const result = await withLinesNotRun(conclude(key, comparison, options.minCoverage, counterexample), comparison);
  return { result: { ...result, summary: [...result.summary, ...notes] }, found, key };
}

/** One case mostly settles it, and then the other profile needs no key. */
async function passesUnderOtherProfile(
  { expected }: Confirmed,
  stepLimit: number,
  referee: Referee,
  given: Options,
  session: Session,
): Promise<boolean> {
  const options = { ...given, profile: otherProfile(referee.origin.profile.name), key: undefined };
  try {
    const other = await openReferee(options, session, referee.origin);
    const candidate = await enter(options, other.original.interface, other.origin, session);
    if (candidate instanceof Rejection) return false;
    const judge = new Judge(other.original, other.points, other.origin.settings.mask, stepLimit);
    const isSameShape = JSON.stringify(shapeOf(other)) === JSON.stringify(shapeOf(referee));
    const [judged] = isSameShape ? await judge.judge([expected.input]) : [];
    if (judged?.expected && (await new Comparison(candidate, other.original.interface).alone(judged.expected)))
      return false;
    return (await verifyWith(other, options, session)).result.verdict === 'equivalent';
  } catch (error) {
    if (error instanceof ParityError && error.code === 'source') return false;
    throw error;
  }
}

function shapeOf({ original }: Referee): unknown[] {
  return [
    ...original.interface.inputs.map(({ name, layout }) => [name, layout.size]),
    original.interface.files.map(({ name }) => name),
  ];
}

function unrecorded({ origin, original, points }: Referee): AnswerKey {
  const mutation = { killed: 0, total: 0, survivors: [] };
  return {
    origin,
    interface: original.interface,
    points: points.all,
    lines: [],
    findings: [],
    mutation,
    setAside: 0,
    stepLimit: 0,
    cases: [],
  };
}

function reproduction(options: Options, { origin }: Referee): string {
  const { seed, effort, inputs, mask } = origin.settings;
  const flags = {
    key: options.key,
    profile: origin.profile.name,
    seed,
    cases: options.cases === 5000 ? undefined : options.cases,
    effort: effort === 'normal' ? undefined : effort,
    inputs: inputs === 'wide' ? inputs : undefined,
    mask: mask.join(',') || undefined,
  };
  return commandLine(['verify', options.original], flags, options);
}
