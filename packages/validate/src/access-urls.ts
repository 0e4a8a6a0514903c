import { HOLE } from '@stably/contracts';
import type { Access } from './access-use';

const REST = '[^\\s"\'`<>)]';
const ADDRESS = new RegExp(
  [
    `(?:\\b[a-z][a-z\\d+.-]{0,20}|${HOLE})?:[/\\\\]{2}${REST}*`,
    `\\b(?:https?|wss?|file|javascript|blob|view-source):${REST}+`,
    `\\bdata:[\\w/+.-]*[;,]${REST}*`,
    // An XPath begins with two slashes too, but not with a host.
    `(?<=^|["'\`(=,]\\s?)[/\\\\]{2}(?:${HOLE}|\\[|\\d|localhost|[\\w-]+(?:[.@][\\w-]|:\\d))${REST}*`,
  ].join('|'),
  'gi',
);

/** The absolute addresses in a text. One that a file has may be used again. */
export function addressesIn(text: string): Access[] {
  return [...text.matchAll(ADDRESS)]
    .filter(([url]) => !url.startsWith('http://www.w3.org/'))
    .map(({ 0: url, index }) => ({
      rule: 'network-access',
      key: url,
      code: url,
      offset: index,
      reusable: true,
    }));
}

/** Whether an address stays on the page's origin, whatever fills its holes. */
export function isLocal(address: string): boolean {
  const [known = '', ...rest] = address.split(HOLE);
  if (rest.length > 0 && !/^(\/[\w.~%?#-]|[\w.-]+\/|[?#])/.test(known)) return false;
  return ['http://a.invalid', 'https://b.invalid'].every((base) => URL.parse(known, base)?.origin === base);
}

/** Whether a text is one absolute address, which `addressesIn` answers for. */
export function isWholeAddress(text: string): boolean {
  return !text.includes(HOLE) && addressesIn(text)[0]?.key === text;
}
