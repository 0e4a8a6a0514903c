const STOPS = 'main :is([data-stop], .issue[tabindex])';

function step(by: number): void {
  const stops = [...document.querySelectorAll<HTMLElement>(STOPS)].filter((stop) => stop.offsetParent);
  const at = stops.findIndex((stop) => stop.contains(document.activeElement));
  stops[at < 0 ? 0 : at + by]?.focus();
}

const SHORTCUTS: Record<string, () => void> = {
  '/': () => document.querySelector<HTMLElement>('input[type=search]')?.focus(),
  j: () => step(1),
  k: () => step(-1),
};

export function onShortcut(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).closest('input:not([type=radio]), textarea, select, dialog');
  const act = SHORTCUTS[event.key];
  if (!act || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
}
