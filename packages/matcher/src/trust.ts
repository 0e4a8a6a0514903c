import { collapse, HOLE, showText, type Evidence, type Rename, type SourceElement } from '@stably/contracts';

const OUTER_HOLES = /^\uFFFC\s*|[\s,:]*\uFFFC$/g;
const IDENTIFYING = /^(id|name|href|for|type|aria-label|data-.+)$/;

export function evidenceOf({ slot, before, after, file, line, commit }: Rename): Evidence {
  const what = slot === 'text' || slot === 'string' ? 'The text' : `The ${slot}`;
  const show = (text: string): string => showText(slot === 'text' ? text.replace(OUTER_HOLES, '') : text);
  return { kind: 'diff', summary: `${what} ${show(before)} became ${show(after)}`, file, line, commit };
}

export function removalEvidence({ tag, text, file, line, commit }: SourceElement): Evidence {
  // A long text is left out, not cut: half of a secret would escape redaction.
  const summary = `The <${tag}>${text && text.length <= 60 ? ` ${showText(text)}` : ''} that the test uses was removed`;
  return { kind: 'removal', summary, file, line, commit };
}

/**
 * Why a live element that has the new literal may not be the renamed one. `removed` holds the deleted elements that
 * the test could have meant, and `around` the attributes of the live element (with its `#text`) and its kin.
 */
export function doubtAbout(
  rename: Rename,
  removed: SourceElement[],
  around: Record<string, string>[],
): string | undefined {
  if (removed.some((element) => element.file === rename.file))
    return 'an element like it was removed from the same file';
  if (!rename.afterElsewhere) return undefined;
  const { element } = rename;
  // A component's props need not reach the DOM.
  const marks = Object.entries(element && /^[a-z]+\d?$/.test(element.tag) ? element.attributes : {}).filter(
    ([name, value]) => IDENTIFYING.test(name) && name !== rename.slot && !value.includes(HOLE),
  );
  const fits = around.some((attributes) => marks.every(([name, value]) => attributes[name] === value));
  if (marks.length > 0 && around.length > 0 && !fits) return 'the element on the page is another one';
  // Every page has other elements of any tag or role, so only the element's own text can tell.
  const says = (text = ''): boolean =>
    !!element?.text && element.text.split(HOLE).every((run) => collapse(text).includes(run.trim()));
  const reshaped =
    /^(tag|role)$/.test(rename.slot) &&
    removed.length === 0 &&
    around.some((own) => own['#text'] && says(own['#text']));
  const pinned = reshaped || (fits && marks.some(([name]) => name !== 'type'));
  const rivals = rename.beforeElsewhere || removed.length > 0;
  return rivals && !pinned ? 'the app uses both the old and the new one elsewhere' : undefined;
}
