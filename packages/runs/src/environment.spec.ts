import { expect, it } from 'vitest';
import { inEnvironment } from './environment';
import { samplePart, sampleResult } from './store-samples';

const prod = { name: 'prod', files: [] };
const staging = { name: 'staging', files: [] };
const filed = (...files) => ({ files });
const part = (status, environment?) => samplePart({ environment, results: [sampleResult('a', status)] });

it.each([
  ['the same environment', part('failed', prod), prod, true, undefined],
  ['none at either end', part('failed'), undefined, true, undefined],
  ['a pass elsewhere', part('passed', staging), prod, false, undefined],
  ['a failure with no flags', part('failed'), prod, false, undefined],
  ['an env file at another path', part('failed', filed('a')), filed('b'), false, undefined],
  ['a forgotten --env', part('failed', prod), undefined, false, 'Run r failed with --env prod.'],
  ['another --env', part('failed', prod), staging, false, 'Run r failed with --env prod.'],
  ['a forgotten file', part('failed', filed('a')), undefined, false, 'Run r failed with --env-file a.'],
])('judges %s', (_, recorded, here, alike, fault) => {
  const share = inEnvironment({ id: 'r', parts: [recorded] }, 'e2e', here);
  expect([share.run.parts, share.alike, share.fault?.title]).toEqual([[recorded], alike, fault]);
});

it('takes its own legs of a matrix, and names the red ones that it leaves', () => {
  const parts = [part('passed', staging), part('failed', prod), part('failed', prod), part('passed')];
  expect(inEnvironment({ id: 'r', parts }, 'e2e', staging)).toEqual({
    run: { id: 'r', parts: [parts[0]] },
    alike: true,
    notes: ['Run r also failed with --env prod, which is left to `stably fix r --env prod`.'],
  });
});
