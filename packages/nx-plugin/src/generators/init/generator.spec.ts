import { createTree } from '@nx/devkit/testing';
import { configSchema } from '@stably/contracts';
import { expect, it, vi } from 'vitest';
import { parse } from 'yaml';
import init from './generator';

function initialised(files = {}) {
  const tree = createTree();
  for (const [file, text] of Object.entries({ 'nx.json': '{}', ...files })) tree.write(file, text);
  init(tree);
  return tree;
}

it.each([
  ['{}', '{"plugins": ["stably/plugin"]}'],
  ['{ "plugins": [] }', '{ "plugins": ["stably/plugin"] }'],
  ['{ "plugins": ["a"] }', '{ "plugins": ["a", "stably/plugin"] }'],
  [
    '\uFEFF{\r\n\t"a": [1] // why\r\n}\r\n',
    '\uFEFF{\r\n\t"a": [1], // why\r\n\t"plugins": ["stably/plugin"]\r\n}\r\n',
  ],
  [
    '{"plugins": [\n  { "plugin": "a" }, // b, c\n]}',
    '{"plugins": [\n  { "plugin": "a" }, // b, c\n  "stably/plugin"\n]}',
  ],
  ['{ "plugins": ["stably/plugin"] }', '{ "plugins": ["stably/plugin"] }'],
  ['{ "plugins": [{ "plugin": "stably/plugin" }] }', '{ "plugins": [{ "plugin": "stably/plugin" }] }'],
])('registers the plugin in %j', (before, after) => {
  expect(initialised({ 'nx.json': before }).read('nx.json', 'utf-8')).toBe(after);
});

it.each(['{ "a": ', '[]', '{ "plugins": {} }'])('explains that it cannot edit %j', (text) => {
  expect(() => initialised({ 'nx.json': text })).toThrow('Correct nx.json');
});

it('needs an Nx workspace', () => {
  expect(() => init(createTree())).toThrow('nx.json is missing');
});

it.each([
  ['', '.stably/\n'],
  ['dist', 'dist\n.stably/\n'],
  ['dist\r\n', 'dist\r\n.stably/\r\n'],
  ['# .stably/\n.stably/runs\n', '# .stably/\n.stably/runs\n.stably/\n'],
  ...['.stably', '/.stably/\r\n', '**/.stably/**\n', '\uFEFF.stably/*\n'].map((text) => [text, text]),
])('ignores its folder in %j', (before, after) => {
  expect(initialised({ '.gitignore': before }).read('.gitignore', 'utf-8')).toBe(after);
});

it('writes valid settings, with their descriptions', () => {
  const text = initialised().read('stably.yaml', 'utf-8');
  expect(configSchema.parse(parse(text))).toEqual({ version: 1, agent: { fix: { testCode: 'fix' } } });
  expect(text).toContain('# `fix` repairs stale tests.');
});

it.each(['STABLY.md', 'stably.yaml'])("keeps the user's %s", (file) => {
  expect(initialised({ [file]: 'mine' }).read(file, 'utf-8')).toBe('mine');
});

it('does not hide a misnamed stably.yml', () => {
  const warn = vi.spyOn(console, 'warn').mockReturnValue();
  expect(initialised({ 'stably.yml': '' }).exists('stably.yaml')).toBe(false);
  expect(warn).toHaveBeenCalledWith('stably.yml is not read. Its settings belong in stably.yaml.');
});

it('changes nothing the second time, and prints the next command', () => {
  const info = vi.spyOn(console, 'info').mockReturnValue();
  const tree = initialised();
  const first = tree.listChanges();
  init(tree)();
  expect(tree.read('STABLY.md', 'utf-8')).toMatch(/^# Rules for repairing our tests/);
  expect(tree.listChanges()).toEqual(first);
  expect(info).toHaveBeenCalledWith('stably is set up. To repair failing tests, run: npx nx run-many -t fix');
});
