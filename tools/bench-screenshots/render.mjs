import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findChromium } from '../chromium.mjs';
import { CHANGES } from './changes.mjs';
import { BASELINE_FONTS, NOISES } from './noises.mjs';
import { design, html, picker } from './pages.mjs';

const { utils } = createRequire(import.meta.url)('playwright-core/lib/coreBundle');
const compare = utils.getComparator('image/png');

/** A page's baseline, the page under each noise, and each change under one noise or none. */
function shotsOf(page) {
  const pick = picker(page.seed + 900);
  const noises = Object.keys(NOISES);
  return [
    {},
    ...noises.map((noise) => ({ noise })),
    ...Object.keys(CHANGES).map((change) => ({ change, noise: pick([undefined, ...noises]) })),
  ].map((shot, index) => ({ ...shot, page, file: `${page.seed}-${index}.png` }));
}

async function launch({ flags, fonts }, folder) {
  const file = join(folder, 'fonts.conf');
  const edits = Object.entries({ ...BASELINE_FONTS, ...fonts }).map(
    ([name, value]) => `<edit name="${name}" mode="assign"><const>${value}</const></edit>`,
  );
  writeFileSync(
    file,
    `<fontconfig><dir>/usr/share/fonts</dir><cachedir prefix="relative">fonts</cachedir>
    <match target="font">${edits.join('')}</match></fontconfig>`,
  );
  const env = { ...process.env, FONTCONFIG_FILE: file };
  return chromium.launch({ executablePath: await findChromium(), args: flags, env });
}

async function photograph(browser, shots, keep) {
  try {
    for (const deviceScaleFactor of [1, 2]) {
      const tab = await browser.newPage({ viewport: { width: 640, height: 400 }, deviceScaleFactor });
      for (const shot of shots.filter(({ page }) => page.scaleFactor === deviceScaleFactor)) {
        const { page, change, noise } = shot;
        await tab.setContent(html({ ...page, ...CHANGES[change]?.(page) }, NOISES[noise]?.css));
        keep(shot, await tab.screenshot({ scale: page.scale }));
      }
    }
  } finally {
    await browser.close();
  }
}

/** Writes a set's images to `folder`, and last of all `pairs.json`, which lists them. */
export async function render(set, folder) {
  const installed = execFileSync('fc-list', [':', 'family'], { encoding: 'utf8' }).split(/[,\n]/);
  const missing = set.fonts.filter((font) => !installed.includes(font));
  if (missing.length > 0)
    throw new Error(
      `These fonts are missing: ${missing.join(', ')}. docs/screenshot-benchmark.md names their packages.`,
    );
  mkdirSync(folder, { recursive: true });
  const shots = Array.from({ length: set.pages }, (_, index) => shotsOf(design(set, index))).flat();
  const browserOf = ({ noise }) => (NOISES[noise]?.flags ? NOISES[noise] : undefined);
  const images = new Map();
  for (const settings of new Set(shots.map(browserOf))) {
    const own = shots.filter((shot) => browserOf(shot) === settings);
    await photograph(await launch(settings ?? {}, folder), own, ({ file }, image) => {
      images.set(file, image);
      writeFileSync(join(folder, file), image);
    });
  }
  const pairs = shots
    .filter(({ noise, change }) => noise || change)
    .map(({ page, noise, change, file }) => {
      const expected = `${page.seed}-0.png`;
      const rejected = compare(images.get(file), images.get(expected)) !== null;
      const about = `${page.layout}, ${page.font} ${page.size}/${page.smallSize} px, ${page.scaleFactor}x ${page.scale}`;
      const density = page.scale === 'device' ? page.scaleFactor : 1;
      return {
        about,
        density,
        nativeCheckbox: page.nativeCheckbox,
        noise,
        change,
        expected,
        actual: file,
        rejected,
      };
    });
  writeFileSync(join(folder, 'pairs.json'), JSON.stringify(pairs));
}
