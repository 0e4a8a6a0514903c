import { chmodSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { cacheKey, renewCacheKey, watchForCache } from './cache-key';
import { tempRepository } from './temp-repository';

const WATCH = { ignored: ['apps/[a]'], envFolders: ['.'], variables: ['SHOP_USER'], outputDirs: ['out'] };
const FILES = {
  '.gitignore': 'out\n.env\n',
  'apps/[a]/a.ts': 'a',
  'apps/a/é b.ts': 'b',
  'README.md': 'r',
  '.npmrc': 'a',
};

afterEach(() => vi.unstubAllEnvs());

describe.each(['.', 'web (new)'])('a workspace in %j', (folder) => {
  function watched() {
    const repository = tempRepository({ ...FILES, 'nx.json': '{}' }, folder);
    const key = () => cacheKey(repository.root, 'id');
    const first = key();
    watchForCache(repository.root, 'id', WATCH);
    return { ...repository, key, first };
  }

  it.each([
    [{}, true],
    [{ 'apps/[a]/a.ts': 'x', 'README.md': 'x', 'debug.log': 'x' }, true],
    [{ '.stably/projects/a/report.html': 'x', '.nx/cache/1/report.html': 'x' }, true],
    [{ 'out/.last-run.json': '{"status":"passed"}' }, true],
    [{ 'apps/a/é b.ts': 'x' }, false],
    [{ 'apps/a/é b.ts': undefined }, false],
    [{ 'tools/new.mjs': 'x' }, false],
    [{ '.env': 'A=1' }, false],
    [{ 'out/.last-run.json': '{"status":"failed"}' }, false],
    [{ 'out/one/.last-run.json': '{"status":"failed"}' }, false],
  ])('after %j, keeps the key: %s', (files, same) => {
    const { write, key, first } = watched();
    write(files);
    expect(key() === first).toBe(same);
  });

  it('has the old key again after a revert, and never after a renewal', () => {
    const { root, write, key, first } = watched();
    write({ 'apps/a/é b.ts': 'x' });
    const second = key();
    watchForCache(root, 'id', WATCH);
    expect(key()).toBe(second);
    write({ 'apps/a/é b.ts': 'b' });
    expect(key()).toBe(first);
    renewCacheKey(root, 'id');
    expect([first, second]).not.toContain(key());
  });

  it('still watches what an earlier result depended on', () => {
    const { root, key, first } = watched();
    watchForCache(root, 'id', { ...WATCH, variables: [] });
    expect(key()).toBe(first);
    vi.stubEnv('SHOP_USER', 'ann');
    expect(key()).not.toBe(first);
  });

  it.each([
    ['PLAYWRIGHT_TEST', true],
    ['PLAYWRIGHT_TEST_BASE_URL', false],
  ])('with %s set, keeps the key: %s', (name, same) => {
    const { key, first } = watched();
    vi.stubEnv(name, '1');
    expect(key() === first).toBe(same);
  });

  it('watches a denied file by its time, without reading it', () => {
    const { root, key, first } = watched();
    chmodSync(join(root, '.npmrc'), 0);
    expect(key()).toBe(first);
    utimesSync(join(root, '.npmrc'), 1, 1);
    expect(key()).not.toBe(first);
  });

  it('watches the files of a submodule', () => {
    const { git, write, key } = watched();
    const library = tempRepository({ 'a.ts': 'a' });
    git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.root, join(folder, 'vendor'));
    const before = key();
    write({ 'vendor/a.ts': 'b' });
    expect(key()).not.toBe(before);
  });

  it.each(['{', 'null', '{}'])('starts afresh from the record %j', (record) => {
    const { write, key, first } = watched();
    write({ '.nx/workspace-data/stably/id.json': record });
    const fresh = key();
    expect(fresh).toMatch(/^[\da-f-]{36}$/);
    expect([fresh === first, fresh === key()]).toEqual([false, true]);
  });
});
