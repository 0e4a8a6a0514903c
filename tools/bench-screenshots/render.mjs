import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { launch, requireFonts } from './browser.mjs';
import { CHANGES } from './changes.mjs';
import { load } from '../load.mjs';
import { NOISES } from './noises.mjs';
import { CJK_FONT, design, html, picker } from './pages.mjs';

const { utils } = createRequire(import.meta.url)('playwright-core/lib/coreBundle');
const { contentOf } = load('playwright/src/inline/content.ts');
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

async function photograph(browser, shots, keep) {
  try {
    for (const deviceScaleFactor of [1, 2]) {
      const tab = await browser.newPage({ viewport: { width: 640, height: 440 }, deviceScaleFactor });
      for (const shot of shots.filter(({ page }) => page.scaleFactor === deviceScaleFactor)) {
        const { page, change, noise } = shot;
        await tab.setContent(html({ ...page, ...CHANGES[change]?.(page) }, NOISES[noise]?.css));
        keep(shot, await tab.screenshot({ scale: page.scale }), await contentOf(tab, {}));
      }
    }
  } finally {
    await browser.close();
  }
}

/** Writes a set's images to `folder`, and last of all `pairs.json`, which lists them. */
export async function render(set, folder) {
  requireFonts([...set.fonts, CJK_FONT]);
  mkdirSync(folder, { recursive: true });
  const shots = Array.from({ length: set.pages }, (_, index) => shotsOf(design(set, index))).flat();
  const browserOf = ({ noise }) => (NOISES[noise]?.flags ? NOISES[noise] : undefined);
  const [images, contents] = [new Map(), new Map()];
  for (const settings of new Set(shots.map(browserOf))) {
    const own = shots.filter((shot) => browserOf(shot) === settings);
    await photograph(await launch(settings ?? {}, folder), own, ({ file }, image, content) => {
      contents.set(file, content);
      images.set(file, image);
      writeFileSync(join(folder, file), image);
    });
  }
  // A change that alters no pixel, such as bold in a font of one weight, is none.
  const unchanged = ({ page, noise }) =>
    shots.find((shot) => shot.page === page && shot.noise === noise && !shot.change);
  const pairs = shots
    .filter((shot) =>
      shot.change ? !images.get(shot.file).equals(images.get(unchanged(shot).file)) : shot.noise,
    )
    .map(({ page, noise, change, file }) => {
      const expected = `${page.seed}-0.png`;
      const rejected = compare(images.get(file), images.get(expected)) !== null;
      const about = `${page.layout}, ${page.font} ${page.size}/${page.smallSize} px, ${page.scaleFactor}x ${page.scale}`;
      const [known, { words, looks, unvouched }] = [expected, file].map((name) => contents.get(name));
      const density = page.scale === 'device' ? page.scaleFactor : 1;
      return {
        about,
        density,
        isReworded: words !== known.words,
        unvouched: looks === known.looks ? unvouched : undefined,
        noise,
        change,
        expected,
        actual: file,
        rejected,
      };
    });
  writeFileSync(join(folder, 'pairs.json'), JSON.stringify(pairs));
}
