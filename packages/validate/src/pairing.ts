import { groupBy } from '@stably/contracts';

/** Works out which of the items after an edit each item from before it became. The surest tests go first. */
export class Pairing<T> {
  readonly pairs = new Map<T, T>();
  readonly removed: Set<T>;
  readonly added: Set<T>;

  constructor(before: T[], after: T[]) {
    this.removed = new Set(before);
    this.added = new Set(after);
  }

  /** Pairs, in order, the items that share a key, where each side has as many of them. */
  inOrder(key: (item: T) => string): this {
    const candidates = groupBy([...this.added], key);
    for (const [name, olds] of groupBy([...this.removed], key)) {
      const news = candidates.get(name);
      if (news?.length === olds.length) olds.forEach((old, index) => this.join(old, news[index]));
    }
    return this;
  }

  /** Pairs each item with the one that scores best for it. Zero and false are no match. */
  by(score: (before: T, after: T) => number | boolean): this {
    for (const old of this.removed) {
      const scored = [...this.added].map((item) => ({ item, score: Number(score(old, item)) }));
      this.join(old, scored.filter((each) => each.score > 0).sort((a, b) => b.score - a.score)[0]?.item);
    }
    return this;
  }

  private join(before: T, after: T | undefined): void {
    if (after === undefined) return;
    this.pairs.set(before, after);
    this.removed.delete(before);
    this.added.delete(after);
  }
}
