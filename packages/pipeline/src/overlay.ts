import { groupBy, type Edit, type Site, type Sources } from '@stably/contracts';
import { applyEdits, offsetAfter, offsetAt, offsetBefore, positionAt } from '@stably/syntax';

/** Edits that exist only for one run. Everything outside that run speaks of the files as they are on disk. */
export class Overlay {
  readonly texts = new Map<string, string>();
  private readonly edits: Map<string, Edit[]>;

  constructor(
    private readonly sources: Sources,
    edits: Edit[],
  ) {
    this.edits = groupBy(edits, (edit) => edit.file);
    for (const [file, own] of this.edits) this.texts.set(file, applyEdits(sources.read(file) ?? '', own));
  }

  toRun(site: Site): Site {
    return this.move(site, this.sources.read(site.file), this.texts.get(site.file), offsetAfter);
  }

  /** Moves every site in a record back to where it is on disk. */
  toDisk<T>(record: T): T {
    if (this.texts.size === 0) return record;
    return JSON.parse(JSON.stringify(record), (_key, value: Partial<Site> | null) => {
      if (!value?.file || value.column === undefined) return value;
      return this.move(
        value as Site,
        this.texts.get(value.file),
        this.sources.read(value.file),
        offsetBefore,
      );
    }) as T;
  }

  private move(site: Site, from: string | undefined, to: string | undefined, map: typeof offsetAfter): Site {
    const edits = this.edits.get(site.file);
    if (!edits || from === undefined || to === undefined || site.line === 0) return site;
    return { ...site, ...positionAt(to, map(offsetAt(from, site), edits)) };
  }
}
