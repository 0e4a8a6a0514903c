import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readRules } from './rules';

const loaded = (file, size) => `Loaded ${file} (${size} characters).`;
const cutAt = (size) => `STABLY.md is cut: only its first ${size} characters are used.`;

test.each([
  ['nothing above the root', { '../STABLY.md': 'a' }, undefined, []],
  [
    'the nearest file',
    { 'STABLY.md': 'a', 'apps/e2e/STABLY.md': 'b' },
    'b',
    [loaded('apps/e2e/STABLY.md', 1)],
  ],
  ['a BOM and CRLF', { 'STABLY.md': '\uFEFFé\r\n語\r\n' }, 'é\n語', [loaded('STABLY.md', 3)]],
  ['UTF-16', { 'STABLY.md': Buffer.from('\uFEFFé\r\n語', 'utf16le') }, 'é\n語', [loaded('STABLY.md', 3)]],
  [
    'a wrong case',
    { 'apps/stably.md': 'b', 'STABLY.md': 'a' },
    'a',
    ['apps/stably.md is not read: name it STABLY.md.', loaded('STABLY.md', 1)],
  ],
  [
    'an ignored file',
    { 'apps/STABLY.md': 'a' },
    'a',
    [loaded('apps/STABLY.md', 1), 'apps/STABLY.md is ignored by git, so CI and your team do not have it.'],
  ],
  [
    'a long file',
    { 'STABLY.md': '😀'.repeat(10_001) },
    '😀'.repeat(10_000),
    [loaded('STABLY.md', '10,001'), cutAt('10,000')],
  ],
  [
    'a cut inside a word',
    { 'STABLY.md': `${'a'.repeat(9995)} password` },
    `${'a'.repeat(9995)} `,
    [loaded('STABLY.md', '10,004'), cutAt('9,996')],
  ],
  [
    'a link to Markdown',
    { 'AGENTS.md': 'a', 'STABLY.md': { link: 'AGENTS.md' } },
    'a',
    [loaded('STABLY.md', 1)],
  ],
  [
    'a link to .env',
    { '.env': 'a', 'STABLY.md': { link: '.env' } },
    undefined,
    ['STABLY.md is not read: it is a link that leads to no Markdown file.'],
  ],
])('%s', async (_name, files, text, messages) => {
  const folder = mkdtempSync(join(tmpdir(), 'stably rules '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const root = join(folder, 'root');
  mkdirSync(join(root, 'apps/e2e'), { recursive: true });
  for (const [file, content] of Object.entries(files)) {
    if (Object.hasOwn(content, 'link')) symlinkSync(content.link, join(root, file));
    else writeFileSync(join(root, file), content);
  }
  expect(await readRules(root, 'apps/e2e', async (file) => file === 'apps/STABLY.md')).toEqual({
    text,
    messages,
  });
});
