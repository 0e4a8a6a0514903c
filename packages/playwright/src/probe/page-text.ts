import type { Frame, Page } from '@playwright/test';
import { collapse, escapeRegExp, unique } from '@stably/contracts';
import { build } from './chains';

const TREE_KEPT = 20_000;
const IDS_KEPT = 4000;
const LONGEST_LINE = 1000;
export const LOOK_MS = 3000;

/** Cuts only at line ends: half of a secret would escape redaction. */
export function wholeLines(text: string, most: number): string {
  const lines = text.split('\n').map((line) => (line.length > LONGEST_LINE ? '(a long line)' : line));
  let size = 0;
  const kept = lines.filter((line) => (size += line.length + 1) <= most);
  return [
    ...kept,
    ...(kept.length < lines.length ? [`(${lines.length - kept.length} more lines)`] : []),
  ].join('\n');
}

/** Tokens travel in the query and the fragment. A fragment that is a route stays. */
export function addressOf(url: string): string {
  return url.replace(/\?[^#]*|#(?!\/).*/g, '').replace(/(?<=\/\/)[^/]*@/, '');
}

/** Runs in the page. */
function readFrame(testId: string): { shown: string[]; passwords: string[]; ids: string[] } {
  const below = (root: Document | ShadowRoot): Element[] =>
    [...root.querySelectorAll('*')].flatMap((element) => [
      element,
      ...(element.shadowRoot ? below(element.shadowRoot) : []),
    ]);
  const elements = below(document) as HTMLInputElement[];
  const fields = elements.filter((element) => element.matches('input:not([type=hidden]), textarea'));
  const tops = elements.filter(
    (element) => element === document.body || element.parentNode instanceof ShadowRoot,
  );
  return {
    shown: [
      ...tops.map((element) => element.innerText ?? element.textContent),
      ...fields.flatMap((field) => [field.type === 'password' ? '' : field.value, field.placeholder]),
    ],
    passwords: fields.filter((field) => field.type === 'password').map((field) => field.value),
    ids: elements.flatMap((element) => {
      const [id, mark] = [element.getAttribute('id'), element.getAttribute(testId)];
      if (!id && !mark) return [];
      const hidden = element.checkVisibility() ? '' : ' (hidden)';
      return `${element.localName}${id ? `#${id}` : ''}${mark ? `[${testId}="${mark}"]` : ''}${hidden}`;
    }),
  };
}

/** An aria snapshot holds the value of a password field, and so may the name of the cell around it. */
function hide(passwords: string[], text: string): string {
  return passwords
    .map(collapse)
    .filter(Boolean)
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1)])
    .flatMap((form) => [form, form.replaceAll("'", "''")])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, form) => {
      const pattern = form.length < 4 ? `(?<=[ "])${escapeRegExp(form)}(?="|$)` : escapeRegExp(form);
      return rest.replace(new RegExp(pattern, 'gm'), '•••');
    }, text);
}

export interface PageText {
  tree: string;
  shown: string;
  passwords: string[];
  /** Takes the values of the page's password fields out of a text. */
  mask(text: string): string;
}

/** `tree` covers only the frames that `include` accepts; `shown` covers all. */
export async function readPage(
  page: Page,
  testId: string,
  include: (frame: Frame) => boolean,
): Promise<PageText> {
  // A lazy frame that has not begun to load would never answer.
  const frames = await Promise.all(
    page
      .frames()
      .filter((frame) => frame.url())
      .map(async (frame) => ({ frame, ...(await frame.evaluate(readFrame, testId)) })),
  );
  const passwords = frames.flatMap((frame) => frame.passwords);
  const mask = (text: string): string => hide(passwords, text);
  const included = frames.filter(({ frame }) => include(frame));
  const trees = await Promise.all(
    included.map(async ({ frame }) => {
      const root = build(frame, [{ method: 'locator', arg: ':root', stack: [] }]);
      const tree = await root.ariaSnapshot({ timeout: LOOK_MS });
      return frame.parentFrame() ? `In the frame ${addressOf(frame.url())}:\n${tree}` : tree;
    }),
  );
  const tree = mask(trees.join('\n')).replace(/(?<=- \/url: "?)[^\s"]+/g, addressOf);
  const ids = unique(included.flatMap((frame) => frame.ids)).join('\n');
  return {
    tree: wholeLines(tree, TREE_KEPT) + (ids && `\n\nIds and test ids:\n${wholeLines(ids, IDS_KEPT)}`),
    shown: frames
      .flatMap(({ shown }) => shown)
      .filter(Boolean)
      .join('\n'),
    passwords,
    mask,
  };
}

/** A blank or `srcdoc` frame belongs to its parent. */
export function originOf(frame: Frame): string {
  const parent = frame.parentFrame();
  if (parent && /^(about:|$)/.test(frame.url())) return originOf(parent);
  return URL.parse(frame.url())?.origin ?? 'null';
}

/** A page that hangs must not hold us with it. */
export function within<T>(ms: number, work: Promise<T>): Promise<T> {
  const limit = new Promise<never>((_, reject) =>
    setTimeout(() => reject(new Error('The page does not answer.')), ms).unref(),
  );
  return Promise.race([work, limit]);
}
