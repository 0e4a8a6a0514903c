import { isDestination } from './attributes';
import type { Item } from './items';
import { isExpression, type Attribute, type Definition, type Draft } from './reading';

/** What an item does, as written and with a named handler's body in place of its name. */
export interface Action {
  code: string;
  body: string;
}

const FIELD = /(input|select|textarea|field|checkbox|radio)$/i;
const MESSAGE = /\b((?:alert|confirm|toast|notify|set\w*(?:Message|Error|Notice))(?: \. \w+)? \( )"[^"]*"/g;
const LABEL_REACH = 3;

/** A handler that only words its message differently still does the same. */
export function withoutMessages(code: string): string {
  return code.replace(MESSAGE, '$1""');
}

export function handlerBody(code: string, definitions: Map<string, Definition[]>): string {
  const name = /^(?:this \. )?(\S+)$/.exec(code)?.[1] ?? '';
  const [definition, rival] = definitions.get(name) ?? [];
  return withoutMessages(definition && !rival ? definition.code : code)
    .replace(/^(?:async )?(?:\( \)|\S+) => /, '')
    .replace(/^\{ (.*) \}$/, '$1');
}

/** Whether an attribute says where its element leads or what it edits. */
export function isPurpose({ name, parts }: Attribute, draft: Draft, isMarkup: boolean): boolean {
  if (isDestination(name)) return true;
  const isCode = parts.some((part) => isExpression(part) && part.literals.length === 0);
  if (isMarkup && name === 'name') return FIELD.test(draft.tag);
  if (isMarkup) return /^(value|checked|element|component)$/.test(name) && (isCode || draft.tag === 'option');
  const hasView = draft.attributes.some((other) => /component|element|children|handler/i.test(other.name));
  return isCode || /^(id|key|value)$/.test(name) || (name === 'path' && !hasView);
}

/** A label acts as its field, a submit button as its form, and whatever is in a control as that control. */
export function shareActions(items: Item[]): void {
  const byId = new Map(items.map((item) => [item.element.attributes['id'], item]));
  const forms = new Map<Item | undefined, Item | undefined>();
  items.forEach((item, at) => {
    const { parent, element } = item;
    const form = item.kind === 'form' ? item : forms.get(parent);
    forms.set(item, form);
    if (item.ownsActions) return;
    if (item.kind.endsWith('label')) {
      const target = element.attributes['for'];
      const following = items.slice(at + 1, at + 1 + LABEL_REACH);
      const field = (target && byId.get(target)) || following.find((next) => FIELD.test(next.element.tag));
      if (field) field.label = item;
      item.actions = field?.actions ?? [];
    } else if (item.kind === 'button' && form && element.attributes['type'] !== 'button') {
      item.actions = form.actions;
    } else if (parent && (!parent.ownsActions || /^(button|link)$/.test(parent.kind))) {
      item.actions = parent.actions;
    }
  });
}
