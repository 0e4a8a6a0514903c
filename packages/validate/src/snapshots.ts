import { diffArrays } from 'diff';
import { collapse, type Text } from '@stably/contracts';
import type { HasEvidence, Rule } from './rules';
import { textChange } from './texts';

interface Line {
  text: string;
  line: number;
}

export interface LineChange extends Line {
  rule: Rule;
  was: string;
}

function linesOf(text: string): Line[] {
  return text
    .split('\n')
    .map((line, index) => ({ text: collapse(line), line: index + 1 }))
    .filter((line) => line.text !== '' && !line.text.startsWith('#'));
}

/** The role, name, attributes and text of a line such as `- heading "Cart" [level=1]: text`. */
function fieldsOf(line: string): (Text | undefined)[] {
  const match = /^- '?([\w/]+)(?: (".*?(?<!\\)"|\/.*?(?<!\\)\/))?((?: \[.*?\])+)?'?(?::(?: (.*))?)?$/.exec(
    line,
  );
  return (match?.slice(1) ?? [line]).map((field: string | undefined) =>
    field && /^\/.+\/$/.test(field)
      ? { regex: field.slice(1, -1), flags: '' }
      : field?.replace(/^"(.*)"$/, '$1'),
  );
}

function lineChange(before: string, after: string, hasEvidence: HasEvidence): Rule | undefined {
  const news = fieldsOf(after);
  return fieldsOf(before)
    .map((old, index) => {
      const field = news[index];
      if (old === undefined) return undefined;
      return field === undefined ? 'loosened-assertion' : textChange(old, field, hasEvidence);
    })
    .find((rule) => rule !== undefined);
}

/** A snapshot may gain lines, and its lines may be reworded with evidence. */
export function snapshotChanges(before: string, after: string, hasEvidence: HasEvidence): LineChange[] {
  const runs = diffArrays(linesOf(before), linesOf(after), { comparator: (a, b) => a.text === b.text });
  return runs.flatMap((run, index) => {
    const next = runs[index + 1];
    const candidates = next?.added ? [...next.value] : [];
    return (run.removed ? run.value : []).flatMap((old): LineChange[] => {
      const rules = candidates.map(({ text }) => lineChange(old.text, text, hasEvidence));
      const accepted = rules.indexOf(undefined);
      const line = candidates.splice(0, Math.max(accepted, 0) + 1).at(-1) ?? old;
      return accepted >= 0 ? [] : [{ ...line, rule: rules[0] ?? 'loosened-assertion', was: old.text }];
    });
  });
}
