// Causes of render noise: flags for Chromium, settings for fontconfig (which overrules some flags), or CSS.

export const BASELINE_FONTS = { hintstyle: 'hintslight', rgba: 'none', lcdfilter: 'lcddefault' };

export const NOISES = {
  'hinting: none': { flags: ['--font-render-hinting=none'], fonts: { hintstyle: 'hintnone' } },
  'hinting: full': { flags: ['--font-render-hinting=full'], fonts: { hintstyle: 'hintfull' } },
  'LCD text': { flags: ['--enable-lcd-text'], fonts: { rgba: 'rgb' } },
  'whole-pixel positioning': { flags: ['--disable-font-subpixel-positioning'] },
  'geometric precision': { css: 'body{text-rendering:geometricPrecision}' },
  'offset 0.4 px': { css: 'main{position:relative;left:.4px;top:.4px}' },
  'offset 0.6 px': { css: 'main{position:relative;left:.6px;top:.6px}' },
  'transform 0.3 px': { css: 'main{transform:translate(.3px,.3px)}' },
  'transform 0.5 px': { css: 'main{transform:translate(.5px,.5px)}' },
  layer: { css: 'main{will-change:transform}' },
  'layer at 0.5 px': { css: 'main{will-change:transform;transform:translate(.5px,.25px)}' },
  'SVG and canvas edges': { css: 'body{--nudge:.4} .art,.icon>*{transform:translate(.4px,.4px)}' },
};
