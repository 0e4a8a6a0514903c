import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Heal, Sighting, Signal } from '@stably/contracts';
import type { Attempt } from './protocol';

const NOTES_VARIABLE = 'STABLY_NOTES';

/** What a worker saw of one attempt at a test. Nothing in it is redacted yet. */
export interface Notes {
  sightings: { key: string; sighting: Sighting }[];
  signals: Signal[];
  log: string[];
  /** The pages that were open at the failure. `shown` is the text that the screenshot, a PNG in base64, may show. */
  pages: { html: string; shown: string; screenshot?: string }[];
  /** Paths in the notes' folder. */
  traces: string[];
  /** The cookies, and the values of password fields. */
  secrets: string[];
  /** From the fixture, for a run that has no reporter to read them from: the heals, and the Playwright config. */
  heals?: Heal[];
  config?: string;
}

export function blankNotes(): Notes {
  return { sightings: [], signals: [], log: [], pages: [], traces: [], secrets: [] };
}

/**
 * A private folder through which workers hand their notes to the reporter. Unlike an attachment, it reaches none of
 * the user's reports; unlike the socket, it needs no parent process.
 */
export class NotesFolder {
  private constructor(readonly path: string) {}

  /** For the reporter. The workers that start from now on inherit it. */
  static create(): NotesFolder {
    return new NotesFolder((process.env[NOTES_VARIABLE] = mkdtempSync(join(tmpdir(), 'stably-notes-'))));
  }

  /** For a worker. Undefined where no reporter would read it. */
  static inherited(): NotesFolder | undefined {
    const path = process.env[NOTES_VARIABLE];
    return path ? new NotesFolder(path) : undefined;
  }

  write(attempt: Attempt, notes: Notes): void {
    const file = this.fileOf(attempt);
    writeFileSync(`${file}.part`, JSON.stringify(notes));
    renameSync(`${file}.part`, file);
  }

  read(attempt: Attempt): Notes | undefined {
    const file = this.fileOf(attempt);
    return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Notes) : undefined;
  }

  all(): Notes[] {
    const files = readdirSync(this.path).filter((name) => name.endsWith('.json'));
    return files.map((name) => JSON.parse(readFileSync(join(this.path, name), 'utf8')) as Notes);
  }

  remove(): void {
    rmSync(this.path, { recursive: true, force: true, maxRetries: 3 });
  }

  private fileOf({ test, retry }: Attempt): string {
    return join(this.path, `${test}-${retry}.json`);
  }
}
