import { groupBy, memoize, type Edit, type Repair, type Sources } from '@stably/contracts';
import { applyEdits } from '@stably/syntax';
import { diffOf, hashText, repairOf } from '@stably/workspace';
import { inBlob, lineEdits, shifted, withLf } from './shifting';
import { isBlobOf, type Snapshot } from './snapshot';

/** A file's text after one more repair. The first version is the committed one. */
interface Version {
  text: string;
  edits: Edit[];
  by?: Repair;
}

/** A repair's edits to a file, with the version that they were made against. */
interface Placed {
  file: string;
  versions: Version[];
  at: number;
  edits: Edit[];
}

export interface Obstacle {
  reason: string;
  /** The repair that is in the way. */
  rival?: Repair;
}

function sourcesOf(texts: Map<string, string>): Sources {
  return { read: (file) => texts.get(file), resolve: () => undefined };
}

/** A commit's files with repairs made in them, one after the other, in memory and with the blobs' own line ends. */
export class Draft {
  private readonly touched = new Set<string>();
  private readonly placed = new Map<Repair, Placed[]>();
  private readonly versionsOf = memoize((file: string): Version[] => {
    const text = this.snapshot.read(file);
    return text === undefined ? [] : [{ text, edits: [] }];
  });

  constructor(readonly snapshot: Snapshot) {}

  /** The new text of each file that differs. */
  get files(): Map<string, string> {
    const texts = [...this.touched].map((file) => [file, this.versionsOf(file).at(-1)?.text ?? ''] as const);
    return new Map(texts.filter(([file, text]) => text !== this.snapshot.read(file)));
  }

  /** The repairs that gave the file this blob id, if any did. */
  makersOf(file: string, blob: string): Repair[] | undefined {
    const versions = this.touched.has(file) ? this.versionsOf(file) : [];
    const at = versions.findIndex(({ text }) => isBlobOf(text, blob) || isBlobOf(withLf(text), blob));
    return at < 0 ? undefined : versions.slice(0, at + 1).flatMap(({ by }) => by ?? []);
  }

  /** Makes all of a repair, or none of it. What another repair has made already is made once. */
  add(repair: Repair): Obstacle | undefined {
    const places: Placed[] = [];
    const made = new Map<string, Version>();
    for (const [file, own] of groupBy(repair.edits, (edit) => edit.file)) {
      const place = this.place(file, repair.hashes[file], own);
      if ('reason' in place) return place;
      let edits = place.edits;
      for (const later of place.versions.slice(place.at + 1)) {
        const left = shifted(edits, later.edits);
        if (!left) return { reason: `Another repair edits the same place of ${file}.`, rival: later.by };
        edits = left;
      }
      const text = edited(place.versions.at(-1)?.text ?? '', edits);
      if (!text?.trim()) return { reason: `Its edits do not fit ${file}, or leave it empty.` };
      places.push(place);
      made.set(file, { text, edits, by: repair });
    }
    for (const [file, version] of made) {
      this.versionsOf(file).push(version);
      this.touched.add(file);
    }
    this.placed.set(repair, places);
    return undefined;
  }

  /** What a repair that was added really does. */
  diffOf(repair: Repair): string {
    const places = this.placed.get(repair) ?? [];
    const texts = new Map(places.map(({ file, versions, at }) => [file, versions[at]?.text ?? '']));
    return diffOf(
      sourcesOf(texts),
      places.flatMap(({ edits }) => edits),
    );
  }

  /** A repair of an older draft, as one of this draft's files. Undefined where the lines that it edits have changed. */
  carried(repair: Repair, older: Draft): Repair | undefined {
    const texts = new Map<string, string>();
    const edits: Edit[] = [];
    for (const place of older.placed.get(repair) ?? []) {
      const from = place.versions[place.at]?.text ?? '';
      const ways = this.versionsOf(place.file).map(({ text }) => ({
        text,
        moved: shifted(place.edits, lineEdits(place.file, from, text)),
      }));
      // A repair that was made on top of others goes on top of as many.
      const way = ways.find(({ text }) => text === from) ?? ways.slice(place.at).find(({ moved }) => moved);
      const { text = '', moved } = way ?? ways.at(-1) ?? {};
      if (!moved) return undefined;
      texts.set(place.file, text);
      edits.push(...moved);
    }
    return edits.length > 0 ? repairOf(sourcesOf(texts), repair.issue, repair.category, edits) : undefined;
  }

  private place(file: string, hash: string | undefined, edits: Edit[]): Placed | Obstacle {
    const versions = this.versionsOf(file);
    if (versions.length === 0) return { reason: `${file} is not a committed text file.` };
    for (const [at, { text }] of [...versions.entries()].reverse()) {
      if (hashText(text) === hash) return { file, versions, at, edits };
      const checkedOut = text.replaceAll('\n', '\r\n');
      if (!text.includes('\r') && hashText(checkedOut) === hash)
        return { file, versions, at, edits: edits.map((edit) => inBlob(edit, checkedOut)) };
    }
    const commit = this.snapshot.commit.slice(0, 7);
    return { reason: `It was made against another text of ${file} than ${commit} has.` };
  }
}

function edited(text: string, edits: Edit[]): string | undefined {
  try {
    return applyEdits(text, edits);
  } catch {
    return undefined;
  }
}
