const NAME = /"(?:\\.|[^"\\])*"/;
const LINE = new RegExp(
  String.raw`^([ \t]*- )('(?:[^'\n]|'')*'|(?:${NAME.source}|[^:"\n])+)(?:(: +)(.*\S))?`,
  'gm',
);
const BREAKS_KEY = /:(\s|$)|\s#/;
const BREAKS_VALUE = /^[-?:,[\]{}#&*!|>'"%@`\d]|:(\s|$)|\s#|\n|^(true|false|null|~)?$/i;

function unquoted(written: string): string {
  if (/^'.*'$/.test(written)) return written.slice(1, -1).replaceAll("''", "'");
  return /^".*"$/.test(written) ? written.slice(1, -1).replace(/\\(["\\])/g, '$1') : written;
}

/** An aria snapshot with other names and texts, quoted where YAML would misread them. */
export function rewordSnapshot(snapshot: string, texts: Map<string, string>): string {
  const reword = (written: string): string => {
    const text = texts.get(unquoted(written));
    if (text === undefined) return written;
    return /^["']/.test(written) || BREAKS_VALUE.test(text) ? JSON.stringify(text) : text;
  };
  return snapshot.replace(LINE, (_, dash: string, key: string, colon = '', value?: string) => {
    const renamed = unquoted(key).replace(NAME, reword);
    const isQuoted = key.startsWith("'") || (renamed !== key && BREAKS_KEY.test(renamed));
    return (
      dash +
      (isQuoted ? `'${renamed.replaceAll("'", "''")}'` : renamed) +
      colon +
      (value ? reword(value) : '')
    );
  });
}
