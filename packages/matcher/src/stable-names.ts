const GENERATED = [
  /\d{3}|(^|[-_:.])\d+($|[-_:.])|\d$/,
  /[:«»]|^_r_|^(radix|headlessui|react-aria|mantine|base-ui|reka)-/,
  // A hash: figures among letters, or capitals where no word starts.
  /[a-z]\d+[a-z]+\d|(^|[-_])\d+[a-z]+\d|[a-z]\d+[a-z]{2}/i,
];
const STYLED = /^(css|sc|jss|jsx|svelte|emotion|astro|ng|tw)-|^_|^[a-z]{1,2}([A-Z]+[a-z]{0,2}){2,}$/;
const STATE =
  /^(is|has)[-A-Z]|(^|[-_])(active|selected|checked|disabled|enabled|open(ed)?|closed|expanded|collapsed|focus(ed)?|hover(ed)?|visible|hidden|show(n)?|loading|current|(in)?valid|dirty|touched|pristine|done|completed)$/i;
const UTILITY =
  /^-?([mp][trblxyse]?|[whdz]|(min|max)-[wh]|gap|space|text|bg|border|rounded|shadow|font|leading|tracking|items|justify|self|align|flex|grid|col|overflow|opacity|cursor|ring|outline|transition|duration|inset|whitespace|inline|size)-|^(flex|grid|block|inline|relative|absolute|fixed|sticky|border|rounded|shadow|truncate|underline|uppercase|italic|transition|grow|shrink|group|peer|clearfix)$/;
/** `Cart_total__x7Kp2` from webpack and Next.js, and `_total_x7kp2_12` from Vite. */
const MODULES = [
  /^([A-Za-z][A-Za-z-]*_{1,2}[A-Za-z][A-Za-z-]*_{2,3})(?=[\w-]*[\dA-Z])[\w-]{5,8}$/,
  /^([A-Za-z][A-Za-z-]*_[A-Za-z][A-Za-z-]*__)[\w-]{5}$/,
  /^(_[A-Za-z][A-Za-z-]*_)[a-z\d]{5,6}_\d+$/,
  /^([A-Za-z][A-Za-z-]*__)(?=[\w-]*\d)[\w-]{5,8}$/,
];

export function isGenerated(name: string): boolean {
  return GENERATED.some((pattern) => pattern.test(name));
}

/** A selector for a class that says what the element is, and will say so after the next build. */
export function classSelector(name: string): string | undefined {
  const stem = MODULES.map((pattern) => pattern.exec(name)?.[1]).find(Boolean);
  if (stem) return STATE.test(stem.replace(/_+$/, '')) ? undefined : `[class*="${stem}"]`;
  const isNoise = isGenerated(name) || [STYLED, STATE, UTILITY].some((pattern) => pattern.test(name));
  return !isNoise && isIdentifier(name) ? `.${name}` : undefined;
}

export function isIdentifier(name: string): boolean {
  return /^[\p{L}_][\p{L}\p{M}\d_-]*$/u.test(name);
}
