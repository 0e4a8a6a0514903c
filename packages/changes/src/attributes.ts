const DOM_NAMES = new Map([
  ['classname', 'class'],
  ['ngclass', 'class'],
  ['classlist', 'class'],
  ['class:list', 'class'],
  ['htmlfor', 'for'],
  ['to', 'href'],
  ['routerlink', 'href'],
  ['tabindex', 'tabindex'],
  ['readonly', 'readonly'],
  ['maxlength', 'maxlength'],
  ['minlength', 'minlength'],
]);

const KINDS: [string, RegExp][] = [
  ['heading', /^(h[1-6]|heading|title)$/],
  ['button', /(button|btn)$/],
  ['link', /^a$|link$/],
  ['text', /^(p|span|div|small|strong|b|em|i|text|typography)$/],
  ['list', /^[uo]l$/],
];

export function domName(written: string): string {
  const name = written.replace(/^(?:v-bind:|[:.?])|^\[(?:attr\.)?(.*)\]$/, '$1');
  return DOM_NAMES.get(name.toLowerCase()) ?? name;
}

/** Tags of one kind can stand in for each other. */
export function kindOf(tag: string): string {
  const name = tag.toLowerCase();
  return KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? name;
}

export function isEvent(name: string): boolean {
  return /^(on[A-Z:]|on(?!ly|line|boarding)[a-z]{3,}$|@|v-on:|\()/.test(name);
}

export function isBinding(name: string): boolean {
  return /^(v-model|bind:|\(?ngModel|formControl|\.\.\.)/.test(name);
}

export function isDestination(name: string): boolean {
  return /^(href|url|link|(form|data-)?action|hx-(get|post|put|patch|delete))$/i.test(name);
}

export function isCondition(name: string): boolean {
  return /^(\*|v-(if|else|show|for))/.test(name);
}

export function isTestId(name: string): boolean {
  return /^(id|test-?id|data-(test.*|cy|qa.*|e2e|pw|automation.*))$/i.test(name);
}

/** A person reads its value. */
export function isWording(name: string): boolean {
  return /^(alt|name)$|(text|label|title|placeholder|heading|caption|message|description|tooltip|hint)$/i.test(
    name,
  );
}

/** It decides what a control accepts or whether it works. */
export function isConstraint(name: string): boolean {
  return /^((aria-|is)?(disabled|required)|hidden|inert|readonly|checked|novalidate|pattern|step|(min|max)(length)?)$/i.test(
    name,
  );
}
