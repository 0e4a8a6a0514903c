import { isUtf8 } from 'node:buffer';
import { memoize, StablyError } from '@stably/contracts';
import type { Redactor } from '@stably/workspace';
import { unzipSync, zipSync, type Zippable } from 'fflate';
import { maskCalls, redactEvent, type TraceEvent } from './scrub-events';
import { isFields, parseJson, SecretFields } from './scrub-fields';

const MOST_MEGABYTES = 200;
const MOST_ENTRIES = 20_000;
const MOST_SECRETS = 1000;
const EVENTS = /^[^/]*\.(trace|network)$/;
/** By their first bytes: images and fonts. */
const MEDIA =
  /^(89504e47|ffd8ff|47494638|52494646.{8}57454250|.{8}6674797061766966|00000100|774f46|00010000|4f54544f)/;

/** A copy of a Playwright trace with no secret in its text. Images stay as they are; other binary files are emptied. */
export function scrubTrace(zip: Uint8Array, redactor: Redactor): Uint8Array {
  return scrubAndLearn(zip, redactor).zip;
}

/** Also answers with the secrets that the trace gave away, which the test's errors and logs may hold too. */
export function scrubAndLearn(zip: Uint8Array, redactor: Redactor): { zip: Uint8Array; secrets: string[] } {
  const entries = Object.entries(unpack(zip));
  const fields = new SecretFields();
  const events = new Map(
    entries.filter(([name]) => EVENTS.test(name)).map(([name, bytes]) => [name, eventsIn(bytes)]),
  );
  maskCalls([...events.values()].flat(), fields);
  const masked = entries.map(([name, bytes]): [string, unknown[] | string | Uint8Array] => {
    const lines = events.get(name)?.map((event) => fields.mask(event));
    const isText = isUtf8(bytes) && !bytes.includes(0);
    return [name, lines ?? (isText ? fields.maskText(Buffer.from(bytes).toString()) : bytes)];
  });
  const secrets = [...fields.found];
  if (secrets.length > MOST_SECRETS) throw refusal(`It holds more than ${MOST_SECRETS} secrets.`);

  const redact = memoize(redactor.including(secrets).text);
  const scrubbed = masked.map(([name, content]): [string, Zippable[string]] => {
    if (typeof content === 'string') return [name, Buffer.from(redact(content))];
    if (Array.isArray(content))
      return [name, Buffer.from(content.map((line) => JSON.stringify(redactEvent(line, redact))).join('\n'))];
    const isMedia = MEDIA.test(Buffer.from(content.subarray(0, 12)).toString('hex'));
    return [name, [isMedia ? content : new Uint8Array(), { level: 0 }]];
  });
  return { zip: zipSync(Object.fromEntries(scrubbed), { level: 3 }), secrets };
}

/** A line that was cut short is left out. */
function eventsIn(bytes: Uint8Array): TraceEvent[] {
  return Buffer.from(bytes).toString().split('\n').map(parseJson).filter(isFields);
}

function unpack(zip: Uint8Array): Record<string, Uint8Array> {
  let [count, bytes] = [0, 0];
  let entries: Record<string, Uint8Array>;
  try {
    entries = unzipSync(zip, {
      filter({ name, size, originalSize }) {
        if (/^([\\/]|\w:)|(^|[\\/])\.\.([\\/]|$)/.test(name))
          throw refusal(`Its entry ${name} leads out of it.`);
        if (++count > MOST_ENTRIES) throw refusal(`It has more than ${MOST_ENTRIES} entries.`);
        if ((bytes += Math.max(size, originalSize)) > MOST_MEGABYTES * 2 ** 20)
          throw refusal(`It unpacks to more than ${MOST_MEGABYTES} MB.`);
        return !name.endsWith('/');
      },
    });
  } catch (error) {
    throw error instanceof StablyError ? error : refusal('It is not a whole zip file.');
  }
  if (!Object.keys(entries).some((name) => EVENTS.test(name))) throw refusal('It is not a Playwright trace.');
  return entries;
}

function refusal(cause: string): StablyError {
  return new StablyError(
    'A trace cannot be scrubbed, so it is not kept.',
    cause,
    "Open Playwright's own copy, which may hold secrets, or record a shorter trace.",
  );
}
