/** One entry of a page, in each of its forms, longest first. */
export type Entry = [string, ...string[]];

const CUT = 'Some details are left out to fit. The full reports are in `.stably/projects/`.';
const ROOM_FOR_NOTICES = 200;

const sizeOf = (part: string): number => Buffer.byteLength(part) + 2;

export function clip(value: string, length: number): string {
  const characters = [...value];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : value;
}

/**
 * A page of at most `bytes`. Every entry is named before any is shown at length, and none is cut in the middle,
 * where it could leave a code block open.
 */
export function fit(entries: Entry[], bytes: number): string {
  const whole = `${entries.map(([longest]) => longest).join('\n\n')}\n`;
  if (Buffer.byteLength(whole) <= bytes) return whole;

  let room = bytes - ROOM_FOR_NOTICES;
  if (room < 0) return '';
  const shown: string[] = [];
  for (const entry of entries) {
    const shortest = entry.at(-1) ?? '';
    if (sizeOf(shortest) > room) break;
    room -= sizeOf(shortest);
    shown.push(shortest);
  }
  const parts = shown.map((shortest, at) => {
    const form = entries[at]?.find((longer) => sizeOf(longer) - sizeOf(shortest) <= room) ?? shortest;
    room -= sizeOf(form) - sizeOf(shortest);
    return form;
  });
  const unnamed = entries.length - shown.length;
  return `${[...parts, `${unnamed > 0 ? `And ${unnamed} more. ` : ''}${CUT}`].join('\n\n')}\n`;
}
