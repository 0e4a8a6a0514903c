import { groupBy, memoize, type AppChanges, type SourceElement } from '@stably/contracts';
import { respeller, type Version } from './aliases';
import { hunksOf } from './hunks';
import { itemsOf, type Context, type Item } from './items';
import { routeName, type Routes } from './likeness';
import { Pairing } from './pairing';
import { clean, isReadable, read } from './read';
import type { Lines } from './reading';
import { occurrencesIn, renamesOf, replacementsOf } from './renames';

/** A side is undefined where the file does not exist. */
export interface SourceChange {
  file: string;
  before: string | undefined;
  after: string | undefined;
}

interface FileItems {
  before: Item[];
  after: Item[];
}

const AS_WRITTEN = (code: string): string => code;

function elementsOf(items: Item[]): SourceElement[] {
  return items.filter((item) => item.isMarkup && item.element.tag !== '').map((item) => item.element);
}

export function readElements(file: string, text: string): SourceElement[] {
  const source = clean(text);
  if (!isReadable(file, source)) return [];
  return elementsOf(itemsOf(read(file, source), { file, respell: AS_WRITTEN, listeners: new Map() }));
}

/** A link whose words and destination both changed is the same link if its route was renamed. */
function renamedRoutes(files: FileItems[]): Routes {
  const pairing = new Pairing(new Map());
  const isRoute = (item: Item): boolean =>
    item.slots.has('path') || (item.slots.get('string')?.[0]?.text.startsWith('/') ?? false);
  for (const { before, after } of files) pairing.pairFile(before.filter(isRoute), after.filter(isRoute));
  return new Map(
    [...pairing.successors]
      .flatMap(([before, after]) => replacementsOf(before, after))
      .filter(({ slot }) => slot === 'path' || slot === 'string')
      .map(({ before, after }) => [routeName(before.text), routeName(after.text)]),
  );
}

function hasChanged(before: Item, after: Item, pairing: Pairing): boolean {
  const [old, now] = [before, after].map(({ element: { tag, attributes, text }, slots }) => {
    const ownWords = [...slots.values()].flat().flatMap((literal) => literal.text.split(/[ \uFFFC]+/));
    return JSON.stringify([
      tag,
      Object.entries(attributes).sort(),
      text.replaceAll(' ', ''),
      ownWords.sort(),
    ]);
  });
  const parent = before.parent && (pairing.successors.get(before.parent) ?? before.parent);
  return old !== now || parent !== after.parent;
}

function changedCode(items: Item[], counterparts: Map<Item, Item>): Lines[] {
  return items.flatMap((item) => {
    const kept = new Set(counterparts.get(item)?.logic.map(({ code }) => code));
    return item.logic.filter(({ code }) => !kept.has(code));
  });
}

/** Reads what a diff of the app's sources means. */
export function compareSources(changes: SourceChange[]): AppChanges {
  const versions = changes.flatMap(({ file, before, after }) => {
    const [old, now] = [clean(before), clean(after)];
    if (!isReadable(file, old) || !isReadable(file, now)) return [];
    const version = (text: string): Version => ({ text, reading: read(file, text) });
    return [{ file, before: version(old), after: version(now) }];
  });
  const respellFor = respeller(versions);
  const listenersOf = (side: 'before' | 'after'): Context['listeners'] =>
    groupBy(
      versions.flatMap((version) => version[side].reading.listeners),
      ({ name }) => name,
    );
  const [oldListeners, listeners] = [listenersOf('before'), listenersOf('after')];
  const files = versions.map((version) => {
    const { file } = version;
    const respell = respellFor(version);
    return {
      version,
      respell,
      before: itemsOf(version.before.reading, { file, respell, listeners: oldListeners }),
      after: itemsOf(version.after.reading, { file, respell: AS_WRITTEN, listeners }),
    };
  });
  const [before, after] = [files.flatMap((file) => file.before), files.flatMap((file) => file.after)];

  const routes = renamedRoutes(files);
  const pairing = new Pairing(routes);
  for (const file of files) pairing.pairFile(file.before, file.after);
  pairing.pairMoved(before, after);
  const pairs = after.flatMap((item): [Item, Item][] => {
    const old = pairing.predecessors.get(item);
    return old ? [[old, item]] : [];
  });

  const oldFiles = groupBy(before, (item) => item.element.file);
  const around = {
    routes,
    before: occurrencesIn(before),
    after: occurrencesIn(after),
    beforeIn: memoize((file: string) => occurrencesIn(oldFiles.get(file) ?? [])),
  };
  return {
    renames: pairs.flatMap(([old, now]) => renamesOf(old, now, around)),
    changed: pairs
      .filter(([old, now]) => now.isMarkup && now.element.tag !== '' && hasChanged(old, now, pairing))
      .map(([old, now]) => ({ before: old.element, after: now.element })),
    removed: elementsOf(before.filter((item) => !pairing.isPaired(item))),
    added: elementsOf(after.filter((item) => !pairing.isPaired(item))),
    hunks: files.flatMap(({ version, respell, ...items }) =>
      hunksOf(
        version.file,
        {
          text: version.before.text,
          tokens: version.before.reading.logic.map((token) => ({ ...token, code: respell(token.code) })),
          changedCode: changedCode(items.before, pairing.successors),
        },
        {
          text: version.after.text,
          tokens: version.after.reading.logic,
          changedCode: changedCode(items.after, pairing.predecessors),
        },
      ),
    ),
  };
}
