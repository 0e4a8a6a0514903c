import { wordsOf } from './code';

const GARBLED = /[ÃÂ][\u0080-\u00bf]|â€|\uFFFD|&(?:[a-z]{2,6}|#\d+);/;
/** Attributes that decide what the browser does, so that another value is other behaviour. */
const BEHAVIOUR =
  /^(type|method|enctype|target|rel|download|sandbox|autocomplete|inputmode|accept|pattern|min|max|step|(min|max)length|required|disabled|readonly|tabindex|aria-(live|hidden|disabled|invalid|required|checked|selected|expanded|pressed|current))$/i;
const STRICTER_TEXT = /^(text|search)>(search|email|tel|url|text)$/;

/** Why a change looks like an accident: a dropped or swapped letter, or text in the wrong encoding. */
export function slipIn(before: string, after: string): string | undefined {
  if (GARBLED.test(after) && !GARBLED.test(before)) return 'the new text is garbled';
  const [old, now] = [wordsOf(before), wordsOf(after)];
  const changed = old.flatMap((word, index) => (word === now[index] ? [] : [[word, now[index] ?? '']]));
  const [[was = '', is = ''] = [], ...more] = changed;
  return old.length === now.length && more.length === 0 && isTypo(was, is)
    ? 'it looks like a typing slip'
    : undefined;
}

function isTypo(was: string, is: string): boolean {
  if (!/^[a-z]{4,}$/.test(was)) return false;
  // A plural, a tense and an American spelling lose a letter too.
  const isInflection = [
    was.replace(/(?<!s)s$|(?<=e)d$/, ''),
    was.replace(/our/, 'or'),
    was.replace(/lled$/, 'led'),
    was.replace(/re$/, 'er'),
  ].includes(is);
  const slips = [...was].flatMap((_, at) => [
    was.slice(0, at) + was.slice(at + 1),
    was.slice(0, at) + (was[at + 1] ?? '') + was[at] + was.slice(at + 2),
  ]);
  return !isInflection && slips.includes(is);
}

export function behaviourRefusal(slot: string, before: string, after: string): string | undefined {
  const harmless = slot === 'type' && STRICTER_TEXT.test(`${before}>${after}`);
  return BEHAVIOUR.test(slot) && !harmless ? `the ${slot} decides how the element behaves` : undefined;
}
