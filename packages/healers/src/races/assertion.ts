import { calleeName, receiverOf, unwrap, type Node, type NodeOf } from '@stably/syntax';

type Call = NodeOf<'CallExpression'>;

const RETRYING =
  /^to(Be(Attached|Checked|Disabled|Editable|Empty|Enabled|Focused|Hidden|InViewport|Visible|OK)|Contain(Text|Class)|Have(?!Length|Property|Been)\w+|MatchAriaSnapshot|Pass)$/;

/** `expect(subject).not.matcher(expected)`. */
export interface Assertion {
  call: Call;
  /** `expect(subject)`. */
  opening: Call;
  subject: Node;
  matcher: string;
  expected?: Node;
  negated: boolean;
  /** It returns a promise. */
  retries: boolean;
}

export function assertionOf(call: Node): Assertion | undefined {
  const matcher = calleeName(call) ?? '';
  if (call.type !== 'CallExpression' || !/^to[A-Z]/.test(matcher)) return undefined;
  const modifiers: string[] = [];
  let opening = receiverOf(call);
  for (; opening?.type === 'MemberExpression'; opening = unwrap(opening.object)) {
    if (opening.property.type === 'Identifier') modifiers.push(opening.property.name);
  }
  const maker = (opening && calleeName(opening)) ?? '';
  if (opening?.type !== 'CallExpression' || !/^(expect|soft|poll)$/.test(maker)) return undefined;
  const [subject] = opening.arguments;
  return (
    subject && {
      ...{ call, opening, subject, matcher },
      expected: call.arguments[0],
      negated: modifiers.includes('not'),
      retries: RETRYING.test(matcher) || maker === 'poll' || modifiers.some((name) => name !== 'not'),
    }
  );
}

export function isEquality({ matcher }: Assertion): boolean {
  return /^to(Be|Equal|StrictEqual)$/.test(matcher);
}

/** The answer that the assertion wants, where it asks for a yes or a no. */
export function wantedTruth(assertion: Assertion): boolean | undefined {
  const { matcher, expected, negated } = assertion;
  const literal = isEquality(assertion) && expected?.type === 'Literal' ? expected.value : undefined;
  const truth = { toBeTruthy: true, toBeFalsy: false }[matcher] ?? literal;
  return typeof truth === 'boolean' ? truth !== negated : undefined;
}
