import { escapeRegExp, HOLE, type Rename } from '@stably/contracts';

/** The app as it stands. */
export interface AppText {
  linesWith(text: string): Promise<{ file: string; text: string }[]>;
  files(): Promise<string[]>;
  read(file: string): string | undefined;
}

const STYLES = /\.(s?css|less|html|vue|svelte)$/;
const SETTING =
  /\b(default|initial|fallback)(?!\w*(message|text|label|title|placeholder|heading))\w*\s*[:=]|\b(useState|ref|signal)(<[^>]*>)?\(\s*['"]/i;

/** Why a rename is only half of one: the rest of the app still goes by the old name, or has always had both. */
export async function unfinished(rename: Rename, app: AppText): Promise<string | undefined> {
  const { slot, before, after, file, line } = rename;
  if (/^[./#]*\/[^\s]*$|^[\w-]+\.html$/.test(before)) return otherPage(rename, app);
  const written = app.read(file)?.split('\n')[line - 1] ?? '';
  if (slot === 'defaultValue' || (slot === 'string' && SETTING.test(written)))
    return 'it is a starting value, not wording';
  if (!/^[\w-]+$/.test(before) || !/^[\w-]+$/.test(after)) return undefined;

  const onlyOld = async (use: (name: string) => string, files = /./): Promise<boolean> => {
    const [old, now] = await Promise.all(
      [before, after].map(async (name) => {
        const pattern = new RegExp(use(escapeRegExp(name)));
        return (await app.linesWith(name)).some(
          (found) => files.test(found.file) && pattern.test(found.text),
        );
      }),
    );
    return !!old && !now;
  };
  // A class that code switches on and off exists for its style.
  const isSwitched =
    /classList|toggleClass|addClass/.test(written) ||
    (slot === 'class' && /\?|&&|:class|ngClass/.test(written) && !written.includes('styles'));
  if (isSwitched && (await onlyOld((name) => `\\.${name}(?![\\w-])[^;=()]*[{,]`, STYLES)))
    return 'the styles still use the old name';
  const isRead = (name: string): string =>
    `(get|getAll|has|namedItem)\\(['"]${name}['"]|\\[['"]${name}['"]\\]|(body|query|params|elements|values|form)\\.${name}\\b|(===?|case) ['"]${name}['"]` +
    (slot === 'value' ? `|[{,]\\s*['"]?${name}['"]?\\s*:|^\\s*['"]?${name}['"]?\\s*:` : '');
  return /^(name|value)$/.test(slot) && (await onlyOld(isRead)) ? 'code still reads the old name' : undefined;
}

/** A link that now leads to another page, while its old page is still there, did not follow a route. */
async function otherPage({ before, after }: Rename, app: AppText): Promise<string | undefined> {
  const segments = (path: string): string[] =>
    path
      .replace(/[?#](?!\/).*|\.html$/g, '')
      .split('/')
      .filter((part) => part && !part.includes(HOLE));
  const [old, now] = [segments(before), segments(after)];
  const names = [old.findLast((part) => !now.includes(part)), now.findLast((part) => !old.includes(part))];
  const files = await app.files();
  const [was, is] = await Promise.all(
    names.map(async (name = 'index') => {
      const page = escapeRegExp(name);
      const asFile = new RegExp(
        `/${page}(\\.html|/(index|\\+?page)\\.\\w+)$|/(pages|routes)/(.*/)?${page}\\.\\w+$`,
      );
      const asRoute = new RegExp(
        `(path["']?\\s*[:=]|\\.(get|all)\\()\\s*\\{?["'\`]([\\w/-]*/)?${page}["'\`]`,
      );
      return (
        files.some((file) => asFile.test(file)) ||
        (await app.linesWith(name)).some(({ text }) => asRoute.test(text))
      );
    }),
  );
  return names[0] && was ? (is ? 'both are pages of the app' : 'the app still has the old page') : undefined;
}
