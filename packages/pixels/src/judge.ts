export type Judgement = { isNoise: true } | { isNoise: false; reason: string };

export function judgeScreenshots(expected: Buffer, actual: Buffer): Judgement {
  return expected.equals(actual) ? { isNoise: true } : { isNoise: false, reason: 'the pixels differ' };
}
