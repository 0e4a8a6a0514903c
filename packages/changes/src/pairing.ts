import { groupBy } from '@stably/contracts';
import type { Item } from './items';
import {
  featuresOf,
  isOtherControl,
  isWrapper,
  mayReplace,
  nameOf,
  overlapOf,
  scoreOf,
  shares,
  SURE,
  type Routes,
} from './likeness';

/** A feature or a gap that more items share tells none of them apart, and would cost quadratic time. */
const CROWD = 12;
const WRAPPER_DEPTH = 3;

type Candidate = { before: Item; after: Item; score: number };

/** Which old item is which new one. The surest evidence goes first, and what it pairs is no candidate later. */
export class Pairing {
  readonly successors = new Map<Item, Item>();
  readonly predecessors = new Map<Item, Item>();

  constructor(private readonly routes: Routes) {}

  pairFile(before: Item[], after: Item[]): void {
    const [old = [], now = []] = [before, after].map((items) => items.filter((item) => item.isMarkup));
    this.lockIdentical(old, now);
    this.lockWrappers(old, now);
    this.pairByFeatures(old, now, () => true);
    this.pairParents(old);
    const isRoot = (item: Item): boolean => !item.parent;
    this.pairSiblings(old.filter(isRoot), now.filter(isRoot));
    this.pairChildren(old);
    const [oldPlaces, places] = [before, after].map((items) =>
      groupBy(
        items.filter((item) => !item.isMarkup),
        (item) => item.kind,
      ),
    );
    for (const [place, strings] of oldPlaces ?? []) this.pairSiblings(strings, places?.get(place) ?? []);
  }

  /** Handlers' names repeat from file to file, so here an element must also keep its words or its id. */
  pairMoved(before: Item[], after: Item[]): void {
    const [old = [], now = []] = [before, after].map((items) =>
      this.free(items).filter((item) => item.isMarkup),
    );
    this.lockIdentical(old, now);
    this.pairByFeatures(old, now, (a, b) => shares(a, b, 'id') || shares(a, b, 'words'));
    this.pairParents(old);
    this.pairChildren(old);
  }

  isPaired(item: Item): boolean {
    return this.successors.has(item) || this.predecessors.has(item);
  }

  private free(items: Item[]): Item[] {
    return items.filter((item) => !this.isPaired(item));
  }

  private pair(before: Item, after: Item | undefined): void {
    if (!after || this.isPaired(before) || this.isPaired(after)) return;
    this.successors.set(before, after);
    this.predecessors.set(after, before);
  }

  private pairInOrder(before: Item[], after: Item[]): void {
    before.forEach((item, at) => this.pair(item, after[at]));
  }

  private pairByKey(before: Item[], after: Item[], key: (item: Item) => string, most: number): void {
    const groups = groupBy(this.free(after), key);
    for (const [name, old] of groupBy(this.free(before), key)) {
      const now = groups.get(name);
      if (now?.length === old.length && old.length <= most) this.pairInOrder(old, now);
    }
  }

  private lockIdentical(before: Item[], after: Item[]): void {
    const identifiable = before.filter((item) => featuresOf(item).size > 0);
    this.pairByKey(identifiable, after, (item) => `${item.signature}\n${nameOf(item)}\n${ownerOf(item)}`, 1);
  }

  /** A wrapper that is one of a kind stays itself whatever happens inside it. */
  private lockWrappers(before: Item[], after: Item[]): void {
    const key = (item: Item): string => `${item.signature}\n${item.guard}\n${item.scope}`;
    const groups = groupBy(after, key);
    for (const [name, [old, twin]] of groupBy(before, key)) {
      const [now, rival] = groups.get(name) ?? [];
      const isMarked = Object.keys(old.element.attributes).length > 0;
      if (!twin && !rival && isMarked && isWrapper(old)) this.pair(old, now);
    }
  }

  /** Pairs those that are each other's best candidate, with no tie. */
  private pairBest(candidates: Candidate[]): void {
    const ranked = candidates.sort((a, b) => b.score - a.score);
    const tied = new Set<Item>();
    for (const level of groupBy(ranked, ({ score }) => score).values()) {
      const open = level.filter(({ before, after }) => !this.isPaired(before) && !this.isPaired(after));
      const mentions = groupBy(
        open.flatMap(({ before, after }) => [before, after]),
        (item) => item,
      );
      for (const [item, { length }] of mentions) if (length > 1) tied.add(item);
      for (const { before, after } of open)
        if (!tied.has(before) && !tied.has(after)) this.pair(before, after);
    }
  }

  private pairByFeatures(
    before: Item[],
    after: Item[],
    accept: (before: Item, after: Item) => boolean,
  ): void {
    const index = groupBy(
      this.free(after).flatMap((item) => [...featuresOf(item).keys()].map((feature) => ({ feature, item }))),
      ({ feature }) => feature,
    );
    const candidates = this.free(before).flatMap((old) => {
      const holders = [...featuresOf(old).keys()].map((feature) => index.get(feature) ?? []);
      const near = new Set(
        holders.flatMap((group) => (group.length > CROWD ? [] : group.map(({ item }) => item))),
      );
      return [...near].map((now) => ({ before: old, after: now, score: scoreOf(old, now, this.routes) }));
    });
    this.pairBest(candidates.filter((found) => found.score >= SURE && accept(found.before, found.after)));
  }

  /** Children vouch for the wrapper around them. */
  private pairParents(before: Item[]): void {
    for (const old of this.free(before).filter(isWrapper).reverse()) {
      const votes = old.children.flatMap((child) => {
        const around: Item[] = [];
        let item = this.successors.get(child)?.parent;
        for (; item && !this.isPaired(item) && around.length < WRAPPER_DEPTH; item = item.parent)
          around.push(item);
        return (
          around.find(({ signature }) => signature === old.signature) ??
          around.find(({ element }) => element.tag === old.element.tag) ??
          []
        );
      });
      const [winner, rival] = [...groupBy(votes, (item) => item).values()].sort(
        (a, b) => b.length - a.length,
      );
      if (!winner || winner.length === rival?.length || isOtherControl(old, winner[0], this.routes)) continue;
      const outer = old.parent && !this.isPaired(old.parent) ? old.parent : undefined;
      if (outer?.signature !== winner[0].signature || old.signature === outer.signature)
        this.pair(old, winner[0]);
    }
  }

  private pairChildren(before: Item[]): void {
    for (const old of before) this.pairSiblings(old.children, this.successors.get(old)?.children ?? []);
  }

  /** The runs of unpaired items that follow the same paired sibling. */
  private gaps(before: Item[], after: Item[]): [Item[], Item[]][] {
    const runs = (
      items: Item[],
      anchorOf: (item: Item) => Item | undefined,
    ): Map<Item | undefined, Item[]> => {
      let anchor: Item | undefined;
      const placed = items.map((item) => ({ item, anchor: (anchor = anchorOf(item) ?? anchor) }));
      const groups = groupBy(placed, (found) => found.anchor);
      return new Map([...groups].map(([key, group]) => [key, this.free(group.map(({ item }) => item))]));
    };
    const [olds, news] = [new Set<Item | undefined>(before), new Set<Item | undefined>(after)];
    const now = runs(after, (item) => (olds.has(this.predecessors.get(item)) ? item : undefined));
    const old = runs(before, (item) =>
      news.has(this.successors.get(item)) ? this.successors.get(item) : undefined,
    );
    return [...old]
      .map(([anchor, run]): [Item[], Item[]] => [run, now.get(anchor) ?? []])
      .filter(([a, b]) => a.length > 0 && b.length > 0);
  }

  private pairSiblings(before: Item[], after: Item[]): void {
    if (this.free(before).length === 0 || this.free(after).length === 0) return;
    const whole = (item: Item): string => `${item.signature}\n${nameOf(item)}\n${item.guard}\n${item.scope}`;
    this.pairByKey(before, after, whole, Infinity);
    if (!before[0]?.isMarkup) this.pairByFeatures(before, after, () => true);
    for (const [old, now] of this.gaps(before, after)) this.pairEnds(old, now, whole);
    for (const [old, now] of this.gaps(before, after)) this.pairAlike(old, now);
    for (const [old, now] of this.gaps(before, after)) this.pairByPlace(old, now);
  }

  /** Tells identical twins apart by their order. */
  private pairEnds(before: Item[], after: Item[], key: (item: Item) => string): void {
    for (const [old, now] of [
      [before, after],
      [before.toReversed(), after.toReversed()],
    ] as const) {
      const end = old.findIndex((item, at) => now[at] === undefined || key(item) !== key(now[at]));
      this.pairInOrder(end < 0 ? old : old.slice(0, end), now);
    }
  }

  /** Within one gap, a weaker likeness is enough. */
  private pairAlike(before: Item[], after: Item[]): void {
    if (before.length > CROWD || after.length > CROWD) return;
    const candidates = before.flatMap((old) =>
      after.flatMap((now) => {
        const [score, overlap] = [scoreOf(old, now, this.routes), overlapOf(old, now)];
        const isNamedAlike = score > 0 && (shares(old, now, 'words') || shares(old, now, 'id'));
        const isAlike = overlap >= 0.5 && mayReplace(old, now, this.routes);
        const isRetagged = old.kind !== now.kind && score >= 2;
        return isNamedAlike || isAlike || isRetagged
          ? [{ before: old, after: now, score: score + overlap }]
          : [];
      }),
    );
    // Where every item has its counterpart in place, a shared class or word must not reorder them.
    if (!this.isInPlace(before, after) || candidates.some((found) => this.isShifted(found, before, after))) {
      this.pairBest(candidates);
    }
  }

  private isShifted(found: Candidate, before: Item[], after: Item[]): boolean {
    const inPlace = after[before.indexOf(found.before)];
    if (!inPlace) return true;
    return found.score > scoreOf(found.before, inPlace, this.routes) + overlapOf(found.before, inPlace);
  }

  private isInPlace(before: Item[], after: Item[]): boolean {
    return before.length === after.length && before.every((old, at) => old.kind === after[at]?.kind);
  }

  /** With nothing else to go by, items are the same only if their kinds line up one to one. */
  private pairByPlace(before: Item[], after: Item[]): void {
    const pairKinds = (olds: Item[], news: Item[]): void => {
      const kinds = groupBy(this.free(news), (item) => item.kind);
      for (const [kind, group] of groupBy(this.free(olds), (item) => item.kind)) {
        const rivals = kinds.get(kind);
        if (rivals?.length !== group.length) continue;
        group.forEach((old, at) => {
          const now = rivals[at];
          if (now && mayReplace(old, now, this.routes)) this.pair(old, now);
        });
      }
    };
    pairKinds(before, after);
    const unwrapped = (item: Item): Item[] =>
      isWrapper(item) && !this.isPaired(item) ? item.children.flatMap(unwrapped) : [item];
    const [old, now] = [this.free(before), this.free(after)];
    const [oldInner, inner] = [this.free(old.flatMap(unwrapped)), this.free(now.flatMap(unwrapped))];
    const isRewrapped = old.some(isWrapper) !== now.some(isWrapper) || !this.isInPlace(old, now);
    if (isRewrapped && this.isInPlace(oldInner, inner)) pairKinds(oldInner, inner);
  }
}

/** The same words in another control are not the same element. */
function ownerOf(item: Item): string {
  return item.actions.map(({ code }) => code).join();
}
