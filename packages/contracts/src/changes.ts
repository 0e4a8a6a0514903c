import type { Site, Step, Text } from './locator';

/** Where a change is in the app's source. No `commit` means uncommitted work, or a range of commits. */
export interface Origin {
  file: string;
  line: number;
  commit?: string;
}

/** An element as the app's markup writes it. Values are collapsed, with HOLE for each interpolation. */
export interface SourceElement extends Origin {
  /** As written: `button`, `Link`, `mat-select`. */
  tag: string;
  /** By DOM name (`class`, `for`, `href`), without handlers. Class names from CSS modules and conditions are listed. */
  attributes: Record<string, string>;
  /** Its own text and its descendants'. */
  text: string;
  /** The source of its event handlers and bindings, by attribute. */
  handlers: Record<string, string>;
}

/** The app's diff replaced one literal by another in the same place. */
export interface Rename extends Origin {
  before: string;
  after: string;
  /** `text` for markup text, `tag`, `string` for a literal in code or a catalogue, or else the attribute's name. */
  slot: string;
  /** The element that carries `after`, where the literal is in markup. */
  element?: SourceElement;
  /** Why a test must not follow: the change alters a number or a meaning, not only words. */
  refusal?: string;
  /** Something else in the app has or had `before`. */
  beforeElsewhere: boolean;
  /** Something else in the app already had `after`. */
  afterElsewhere: boolean;
}

/** A changed run of lines. `line` is its first line in the new text. */
export interface Hunk extends Origin {
  before: string;
  after: string;
  /** It changes code or a number, not only wording, names and markup. */
  logic: boolean;
}

/**
 * A hunk that may have broken a test. `recent` is since HEAD, the last green run or the Nx base. `earlier` is before
 * that and after the test last changed. `with-test` is in a commit that changed the test too.
 */
export interface Suspect extends Hunk {
  age: 'recent' | 'earlier' | 'with-test';
}

export interface AppChanges {
  renames: Rename[];
  /** Elements that stayed while their tag, attributes, text or parent changed. */
  changed: { before: SourceElement; after: SourceElement }[];
  removed: SourceElement[];
  added: SourceElement[];
  hunks: Hunk[];
}

/** A step of a test, to look up in the app's history. */
export interface Question {
  steps: Step[];
  expected: Text[];
  stack: Site[];
}
