import { collapse, HOLE, isPattern, type Rename, type Text } from '@stably/contracts';
import type { Reading } from './words';

/** What a value in a test is compared with. `expected` is an assertion's value, which may be anything. */
export interface Place {
  kind: 'text' | 'name' | 'label' | 'testId' | 'attribute' | 'tag' | 'role' | 'level' | 'expected';
  attribute?: string;
  /** As in CSS: `=` for the whole value, `*=` for any part, `^=` and `$=` for its start and its end. */
  operator: string;
}

const READ = /^(?:aria-(?:label|description|placeholder|valuetext)|placeholder|title|alt|label)$/;
const LINK = /^(?:href|src|action|to|routerlink|path)$/;
const MARKUP = /^(?:id|for|name|type|role|style|rel|target|key|value|data-.*|aria-.*)$/;
const TEST_ID = /test-?id|^data-(?:test|cy|qa|e2e|pw)/;
const KEY = /^[a-z\d\uFFFC]+(?:[-_.][\w\uFFFC]+)+$/;

type Sort = 'text' | 'tag' | 'string' | 'class' | 'read' | 'link' | 'testId' | 'markup' | 'prop';

export function isComponent(tag: string): boolean {
  return /^[A-Z]|[-.]/.test(tag);
}

export function isUrl(text: string): boolean {
  return /^(?:[a-z]+:\/\/|[.#]?\/|\*\*|\uFFFC\/)\S*$/.test(text);
}

export function readsWording({ kind, attribute = '' }: Place): boolean {
  return ['text', 'name', 'label'].includes(kind) || READ.test(attribute);
}

/** Whether a rename is of something that users read, as far as its slot and its spelling tell. */
export function isWording({ slot, before, element }: Rename): boolean {
  const sort = sortOf(slot.toLowerCase(), element?.tag);
  if (sort === 'text' || sort === 'read') return true;
  return (sort === 'string' || sort === 'prop' || slot === 'value') && !isUrl(before) && !KEY.test(before);
}

function sortOf(slot: string, tag = ''): Sort {
  if (slot === 'text' || slot === 'tag' || slot === 'string') return slot;
  if (/class(?:names?)?$/.test(slot)) return 'class';
  if (TEST_ID.test(slot)) return 'testId';
  if (LINK.test(slot)) return 'link';
  // A component may show these anywhere.
  if (slot === 'label' || (isComponent(tag) && /^(?:title|name|value)$/.test(slot))) return 'prop';
  if (READ.test(slot)) return 'read';
  return MARKUP.test(slot) ? 'markup' : 'prop';
}

/** Whether what the app writes in a slot is what the place reads, may end up there, or cannot. */
export function affinity(place: Place, written: string, tag?: string): 'direct' | 'possible' | undefined {
  const slot = written.toLowerCase();
  const sort = sortOf(slot, tag);
  const grade = (direct: boolean, possible: boolean): ReturnType<typeof affinity> =>
    direct ? 'direct' : possible || sort === 'string' ? 'possible' : undefined;
  switch (place.kind) {
    case 'text':
      return grade(sort === 'text', sort === 'prop' || slot === 'value');
    case 'name':
      return grade(sort === 'text' || sort === 'read', sort === 'prop' || slot === 'value');
    case 'label':
      return grade(sort === 'text' || slot === 'aria-label', sort === 'prop');
    case 'testId':
      return grade(sort === 'testId', !['text', 'tag', 'class'].includes(sort));
    case 'attribute': {
      const wanted = sortOf(place.attribute ?? '');
      const alike = sort === wanted && ['class', 'link', 'testId'].includes(sort);
      return grade(slot === place.attribute && sort !== 'text', alike || sort === 'prop');
    }
    case 'expected':
      return grade(sort === 'text', sort !== 'tag');
    default:
      return grade(sort === 'tag', false);
  }
}

/** How to compare the text with the rename, or undefined where they have nothing to do with each other. */
export function readingOf(text: Text, place: Place, rename: Rename): Reading | undefined {
  if (!affinity(place, rename.slot, rename.element?.tag)) return undefined;
  const sort = sortOf(rename.slot.toLowerCase(), rename.element?.tag);
  const wanted = place.kind === 'attribute' ? sortOf(place.attribute ?? '') : undefined;
  const pattern = isPattern(text);
  const operator = pattern ? '*=' : place.operator;
  const open = { openStart: ['*=', '$='].includes(operator), openEnd: ['*=', '^=', '|='].includes(operator) };
  const closed = { openStart: false, openEnd: false };
  const path = sort === 'link' || isUrl(rename.before);
  const named = ['class', 'testId', 'markup'].includes(sort) && rename.slot !== 'value';

  if (wanted === 'link') return { unit: 'segment', within: true, ...open };
  if (wanted === 'class')
    return { unit: open.openStart || open.openEnd ? 'word' : 'token', within: true, ...open };
  if (place.kind === 'expected') {
    if (pattern ? path : isUrl(text)) {
      const partial = pattern || text.includes('*');
      return sort === 'text' || named
        ? { unit: 'token', within: false, ...closed }
        : { unit: 'segment', within: true, ...(partial ? open : closed) };
    }
    if (path || named) {
      const classList = sort === 'class' && (pattern || /\w[-_]\w/.test(text));
      return pattern
        ? { unit: 'word', within: false, ...open }
        : { unit: 'token', within: classList, ...closed };
    }
  } else if (!readsWording(place)) {
    return { unit: 'word', within: false, ...open };
  }
  // A key or an id in code shares words with the page by chance. An expected regex may be meant for a URL.
  const partial = isWording(rename) || (pattern && place.kind === 'expected');
  return { unit: 'word', within: true, ...(partial ? open : closed) };
}

/** The templates that a rename turns one into the other. A class list gives one pair for each changed name. */
export function pairsOf(rename: Rename, { unit }: Reading): [string, string][] {
  const [before, after] = [collapse(rename.before), collapse(rename.after)];
  if (sortOf(rename.slot.toLowerCase()) === 'class') return classPairs(before.split(' '), after.split(' '));
  return [unit === 'segment' ? [withHoles(before), withHoles(after)] : [before, after]];
}

function withHoles(route: string): string {
  return route.replace(/(?<=^|\/)(?:[:$][a-z]\w*\??|\[[\w.]+\]|\{\w+\}|\*+)(?=\/|$)/gi, HOLE);
}

function classPairs(before: string[], after: string[]): [string, string][] {
  const removed = before.filter((name) => !after.includes(name));
  const added = after.filter((name) => !before.includes(name));
  const stems = (name: string): string[] => name.match(/[a-z]{3,}/gi) ?? [];
  return removed.flatMap((old, index) =>
    added
      .filter((name, at) =>
        removed.length === added.length
          ? at === index
          : stems(name).some((stem) => stems(old).includes(stem)),
      )
      .map((name): [string, string] => [old, name]),
  );
}
