import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyRepairs, diffOf, repairOf } from './applier';
import { createSources } from './sources';
import { tempWorkspace } from './temp-workspace';

function setUp(files = {}) {
  const root = tempWorkspace({ 'a.ts': 'one two', 'b.ts': 'three', 'app.ts': 'four', ...files });
  const sources = createSources(root);
  const scope = { testFiles: ['a.ts', 'b.ts', ...Object.keys(files)], appAllowlist: [] };
  const edit = ([file, word, text]) => {
    const start = sources.read(file).indexOf(word);
    return { file, start, end: start + word.length, text };
  };
  return {
    root,
    repair: (...changes) => repairOf(sources, 'issue', 'test_outdated', changes.map(edit)),
    apply: async (...batches) => [
      ...(
        await applyRepairs(
          root,
          batches.map((repairs) => ({ repairs, scope })),
        )
      ).values(),
    ],
    texts: (...names) => names.map((name) => readFileSync(join(root, name), 'utf8')),
  };
}

describe('applyRepairs', () => {
  it('keeps BOM, line ends, mode and links, and leaves nothing behind', async () => {
    const { root, repair, apply, texts } = setUp({
      'a.ts': '\uFEFFé\r\none\r\n',
      'link.ts': { link: 'a.ts' },
    });
    chmodSync(join(root, 'a.ts'), 0o764);
    expect(await apply([repair(['link.ts', 'one', '一']), repair(['a.ts', 'é', 'e'])])).toEqual([
      undefined,
      undefined,
    ]);
    expect(texts('a.ts')).toEqual(['\uFEFFe\r\n一\r\n']);
    expect(statSync(join(root, 'a.ts')).mode & 0o777).toBe(0o764);
    expect(lstatSync(join(root, 'link.ts')).isSymbolicLink()).toBe(true);
    expect(readdirSync(root, { recursive: true })).toEqual(['.stably', 'a.ts', 'app.ts', 'b.ts', 'link.ts']);
  });

  it('makes equal edits once, and finds merged edits in place afterwards', async () => {
    const { repair, apply, texts } = setUp();
    const batches = [
      [repair(['a.ts', 'one', 'first'])],
      [repair(['a.ts', 'one', 'first'], ['a.ts', ' two', ''])],
    ];
    const outcomes = await Promise.all([apply(...batches), apply(...batches)]);
    expect(outcomes.flat()).toEqual([undefined, undefined, undefined, undefined]);
    expect(texts('a.ts')).toEqual(['first']);
  });

  it('makes neither of two colliding repairs, in any of their files', async () => {
    const { repair, apply, texts } = setUp();
    const reason = 'Another repair edits the same place of a.ts in another way.';
    const outcomes = await apply(
      [repair(['b.ts', 'three', '3'], ['a.ts', 'one', '1'])],
      [repair(['a.ts', 'one', 'I']), repair(['a.ts', 'two', '2'])],
    );
    expect(outcomes).toEqual([reason, reason, undefined]);
    expect(texts('a.ts', 'b.ts')).toEqual(['one 2', 'three']);
  });

  it.each([
    ['one two!', 'a.ts changed after the repair was verified. Run fix again.', 'three'],
    ['1 two!', 'a.ts changed after the repair was verified. Run fix again.', 'three'],
    ['1 two', undefined, '3'],
  ])('leaves a file that became %j meanwhile', async (text, reason, other) => {
    const { root, repair, apply, texts } = setUp();
    const planned = repair(['b.ts', 'three', '3'], ['a.ts', 'one', '1']);
    writeFileSync(join(root, 'a.ts'), text);
    expect(await apply([planned])).toEqual([reason]);
    expect(texts('a.ts', 'b.ts')).toEqual([text, other]);
  });

  it.each([
    [['app.ts', 'four', '4'], 0o644, 'app.ts is not test code.'],
    [['b.ts', 'three', '\n'], 0o644, 'b.ts could not be written: it would be left empty.'],
    [['b.ts', 'three', '3'], 0o444, 'b.ts could not be written: it is read-only.'],
  ])('makes no part of a repair that fails at %j, and keeps the others', async (change, mode, reason) => {
    const { root, repair, apply, texts } = setUp();
    chmodSync(join(root, 'b.ts'), mode);
    expect(await apply([repair(['a.ts', 'one', '1'], change), repair(['a.ts', 'two', '2'])])).toEqual([
      reason,
      undefined,
    ]);
    expect(texts('a.ts', 'b.ts', 'app.ts')).toEqual(['one 2', 'three', 'four']);
  });

  it('writes any edit exactly, and only once', async () => {
    const text = fc.string({ unit: fc.constantFrom('a', 'é', '😀', '\r\n', '\t', '\uFEFF') });
    const property = fc.asyncProperty(text, text, text, async (before, replacement, after) => {
      const { repair, apply, texts } = setUp({ 'a.ts': `${before}old${after};` });
      const planned = repair(['a.ts', 'old', replacement]);
      expect([await apply([planned]), await apply([planned])]).toEqual([[undefined], [undefined]]);
      expect(texts('a.ts')).toEqual([`${before}${replacement}${after};`]);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

describe('diffOf', () => {
  it('names files as git does, and leaves out unchanged ones', () => {
    const { root, repair } = setUp({ 'é 語.ts': 'one\n' });
    const { edits } = repair(['é 語.ts', 'one', '1'], ['b.ts', 'three', 'three']);
    expect(diffOf(createSources(root), edits)).toBe(
      '--- a/é 語.ts\n+++ b/é 語.ts\n@@ -1,1 +1,1 @@\n-one\n+1\n',
    );
  });

  it('is taken by git apply', () => {
    const { root, repair, texts } = setUp({ 'my é/c.ts': '\uFEFFone\r\ntwo\r\n', 'my d.ts': 'one\n' });
    const { edits } = repair(['my é/c.ts', 'two', '2'], ['b.ts', 'three', '3'], ['my d.ts', 'one', '1']);
    execFileSync('git', ['apply'], { cwd: root, input: diffOf(createSources(root), edits), stdio: 'pipe' });
    expect(texts('my é/c.ts', 'b.ts', 'my d.ts')).toEqual(['\uFEFFone\r\n2\r\n', '3', '1\n']);
  });
});
