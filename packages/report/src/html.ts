/** Markup that is safe to write into a page. */
export class Html {
  constructor(private readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

type Part = Html | string | number | false | undefined | Part[];

function markupOf(part: Part): string {
  if (part instanceof Html) return part.toString();
  if (Array.isArray(part)) return part.map(markupOf).join('');
  if (part === false || part === undefined) return '';
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Escapes each value that is not `Html` already, for text or a quoted attribute. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Html {
  const unindented = strings.map((string) => string.replace(/\n\s+/g, '\n'));
  return new Html(unindented.map((string, at) => string + markupOf(parts[at])).join(''));
}
