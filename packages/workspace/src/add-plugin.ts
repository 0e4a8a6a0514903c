import { PLUGIN, StablyError } from '@stably/contracts';
import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  stripComments,
  type Node,
  type ParseError,
} from 'jsonc-parser';

/** jsonc-parser's own `modify` reformats the neighbouring entry and moves its comment to the new one. */
function append(text: string, container: Node, entry: string): string {
  const close = container.offset + container.length - 1;
  const last = container.children?.at(-1);
  if (!last) return text.slice(0, container.offset + 1) + entry + text.slice(container.offset + 1);

  const end = last.offset + last.length;
  const trailing = text.slice(end, close).trimEnd();
  const comma = stripComments(trailing).includes(',') ? '' : ',';
  const before = text.slice(container.offset, last.offset);
  const newLine = [...before.matchAll(/\r?\n[ \t]*/g)].at(-1)?.[0];
  if (newLine === undefined) return `${text.slice(0, end)}, ${entry}${text.slice(end)}`;
  return text.slice(0, end) + comma + trailing + newLine + entry + text.slice(end + trailing.length);
}

/** The text of nx.json with the plugin in it, and all else as it was. */
export function addPlugin(text: string): string {
  const errors: ParseError[] = [];
  const config = parseTree(text.replace(/^\uFEFF/, ' '), errors, { allowTrailingComma: true });
  const plugins = config && findNodeAtLocation(config, ['plugins']);
  if (config?.type !== 'object' || errors.length > 0 || (plugins && plugins.type !== 'array')) {
    throw new StablyError(
      `${PLUGIN} could not be added to nx.json`,
      'The file must be a JSON object, and its "plugins" a list.',
      'Correct nx.json and run init again.',
    );
  }
  if (!plugins) return append(text, config, `"plugins": ["${PLUGIN}"]`);

  const entries: (string | { plugin?: string } | null)[] = getNodeValue(plugins);
  const isListed = entries.some((entry) => (typeof entry === 'string' ? entry : entry?.plugin) === PLUGIN);
  return isListed ? text : append(text, plugins, `"${PLUGIN}"`);
}
