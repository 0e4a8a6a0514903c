import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findChromium } from '../chromium.mjs';
import { BASELINE_FONTS } from './noises.mjs';

export function requireFonts(fonts) {
  const installed = execFileSync('fc-list', [':', 'family'], { encoding: 'utf8' })
    .replaceAll('\\', '')
    .split(/[,\n]/);
  const missing = fonts.filter((font) => !installed.includes(font));
  if (missing.length > 0)
    throw new Error(
      `These fonts are missing: ${missing.join(', ')}. docs/screenshot-benchmark.md names their packages.`,
    );
}

/** Chromium with these flags and settings of fontconfig, which it keeps in `folder`. */
export async function launch({ flags, fonts }, folder) {
  const file = join(folder, 'fonts.conf');
  const edits = Object.entries({ ...BASELINE_FONTS, ...fonts }).map(
    ([name, value]) => `<edit name="${name}" mode="assign"><const>${value}</const></edit>`,
  );
  writeFileSync(
    file,
    `<fontconfig><dir>/usr/share/fonts</dir><cachedir>${join(folder, 'font-cache')}</cachedir>
    <match target="font">${edits.join('')}</match></fontconfig>`,
  );
  const env = { ...process.env, FONTCONFIG_FILE: file };
  return chromium.launch({ executablePath: await findChromium(), args: flags, env });
}
