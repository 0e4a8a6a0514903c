import {
  collapse,
  isPattern,
  type Edit,
  showText,
  type Failure,
  type Finding,
  type Substitution,
  type Text,
} from '@stably/contracts';
import { evidenceOf, rewordings } from '@stably/matcher';
import { rewordSnapshot } from './aria-snapshot';
import { substituteAll, type Healer, type HealingContext } from './healer';
import type { Tracer } from './tracing';

const PLAIN_MATCHER =
  /expect\(received\)\.(toBe|toEqual|toStrictEqual|toContain|toContainEqual|toMatch|toMatchObject)\(/;

/** An expected text that the app's diff shows was reworded. */
export const rewordedText: Healer = {
  async diagnose({ errors, findings }, context) {
    const denials = findings.filter(({ kind, expected, remedy }) => kind === 'absent' && expected && !remedy);
    const found = await Promise.all([
      ...errors.map((error) => fromPlainAssertion(error, context)),
      ...denials.map((denial) => fromDenial(denial, context)),
    ]);
    return found.filter((finding) => finding !== undefined);
  },

  propose({ kind, action, remedy }, { tracer }) {
    if (kind !== 'mismatch' || remedy?.kind !== 'substitute') return [];
    if (action === 'to.match.aria') return inSnapshot(remedy.substitutions, tracer);
    const asWritten = substituteAll(remedy.substitutions, tracer);
    return asWritten.length > 0 ? asWritten : substituteAll(remedy.substitutions.map(withoutOrigin), tracer);
  },
};

/** The probe sees the names in an aria snapshot one by one; the source has them in one literal. */
function inSnapshot(substitutions: Substitution[], tracer: Tracer): Edit[][] {
  const stack = substitutions[0]?.stack ?? [];
  const [literal, ...others] = stack[0] ? tracer.literalsOf(stack[0], [0]) : [];
  if (typeof literal?.text !== 'string' || others.length > 0) return [];
  const texts = substitutions.flatMap(({ before, after }): [string, string][] =>
    isPattern(before) || isPattern(after) ? [] : [[before, after]],
  );
  const after = rewordSnapshot(literal.text, new Map(texts));
  return tracer.substitute({ stack, path: [0], before: literal.text, after });
}

/** Playwright resolves an expected URL against `baseURL` before the probe sees it. */
function withoutOrigin(substitution: Substitution): Substitution {
  const { before, after } = substitution;
  if (isPattern(before) || isPattern(after)) return substitution;
  const origin = /^https?:\/\/[^/]+(?=\/)/.exec(before)?.[0];
  return origin && after.startsWith(`${origin}/`)
    ? { ...substitution, before: before.slice(origin.length), after: after.slice(origin.length) }
    : substitution;
}

/** `expect(await heading.textContent()).toBe('…')` never reaches the browser, so its error is all there is. */
async function fromPlainAssertion(
  { message, stack }: Failure,
  context: HealingContext,
): Promise<Finding | undefined> {
  const action = PLAIN_MATCHER.exec(message)?.[1];
  if (!action || !stack[0]) return undefined;
  // A value is quoted after its label and may span lines, or else the two values are a diff.
  const side = (label: string, mark: string): string[] => {
    const quoted = new RegExp(`^${label}[^:\\n]*: +("(?:[^"\\\\]|\\\\.)*"|.*)`, 'm').exec(message)?.[1];
    const lines = message
      .split('\n')
      .flatMap((line) => (line.startsWith(`${mark} `) ? line.slice(2).trim() : []));
    return (quoted ? [quoted] : [...lines, lines.slice(1).join('\n')]).map((text) =>
      text.replace(/\\(["\\])/g, '$1'),
    );
  };
  const [wanted, got] = [side('Expected', '-'), side('Received', '+')];
  const isShown = (text: Text): boolean =>
    got.some((line) =>
      isPattern(text)
        ? new RegExp(text.regex, text.flags).test(line.replace(/^"|"$/g, ''))
        : collapse(line).includes(collapse(text)),
    );

  const finding: Finding = {
    kind: 'mismatch',
    action,
    stack,
    steps: [],
    url: '',
    followed: false,
    evidence: [],
    against: [],
  };
  const substitutions: Substitution[] = [];
  for (const { text: before, path } of context.tracer.literalsOf(stack[0], [0])) {
    if (!wanted.some((line) => collapse(line).includes(collapse(isPattern(before) ? before.regex : before))))
      continue;
    const { renames } = await context.changesFor({ steps: [], expected: [before] });
    const reworded = rewordings(before, renames).find(({ text }) => isShown(text));
    if (!reworded || reworded.renames.some((rename) => rename.beforeElsewhere && rename.afterElsewhere))
      continue;
    const refused = reworded.renames.find((rename) => rename.refusal);
    if (refused) {
      const evidence = evidenceOf(refused);
      return {
        ...finding,
        against: [{ ...evidence, summary: `${evidence.summary}, but ${refused.refusal}` }],
      };
    }
    substitutions.push({ stack, path, before, after: reworded.text });
    finding.evidence.push(...reworded.renames.map(evidenceOf), {
      kind: 'page',
      summary: `The test received ${showText(reworded.text)}`,
    });
  }
  return substitutions.length > 0
    ? { ...finding, remedy: { kind: 'substitute', substitutions, wording: true } }
    : undefined;
}

/** `not.toContainText('…')` holds for ever once the app no longer has those words. */
async function fromDenial(denial: Finding, { changesFor }: HealingContext): Promise<Finding | undefined> {
  const [before, ...more] = denial.expected ?? [];
  if (before === undefined || more.length > 0 || !/text$|title|url/.test(denial.action)) return undefined;
  const { renames } = await changesFor({ steps: [], expected: [before] });
  const [reworded] = rewordings(
    before,
    renames.filter((rename) => !rename.refusal && !rename.beforeElsewhere),
  );
  if (!reworded) return undefined;
  const substitutions = [{ stack: denial.stack, path: [0], before, after: reworded.text }];
  const remedy = { kind: 'substitute' as const, substitutions, wording: true };
  return { ...denial, remedy, evidence: reworded.renames.map(evidenceOf) };
}
