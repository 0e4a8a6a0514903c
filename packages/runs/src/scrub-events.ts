import { MASK } from '@stably/workspace';
import { isFields, type SecretFields } from './scrub-fields';

/** One line of a trace, as far as we read it. */
export interface TraceEvent {
  type?: string;
  callId?: string;
  stepId?: string;
  method?: string;
  message?: string;
  title?: string;
  params?: Record<string, unknown>;
}

/** The viewer finds its way by these. */
const STRUCTURAL =
  /^(type|class|method|phase|origin|pageref|mimeType|_?(file|sha1)|\w+Id|\w*[sS]napshot(Name)?)$/;
/** Below these, any key may be the app's. */
const FREE_FORM = /^(params|result|args|html|options)$/;
const PASSWORD = /passw|pwd|passphrase|passcode|secret|token|\bpin\b|\botp\b/i;

/** Masks what was typed into password fields, and headers that a test adds, whatever their names. */
export function maskCalls(events: TraceEvent[], fields: SecretFields): void {
  const onPassword = new Set(
    events
      .filter(({ type, message = '' }) => type === 'log' && /resolved to <input/.test(message))
      .filter(({ message = '' }) => PASSWORD.test(message))
      .map(({ callId }) => callId),
  );
  const typed = new Map<string | undefined, string>();
  for (const { method = '', callId, stepId, params } of events) {
    if (method === 'setExtraHTTPHeaders' && params)
      params['headers'] = fields.mask(params['headers'], method);
    const text = params?.['value'] ?? params?.['text'];
    if (typeof text !== 'string' || !/^(fill|type|keyboard(Type|InsertText))$/.test(method)) continue;
    // Nothing says where the keyboard's text goes.
    if (method.startsWith('keyboard') || onPassword.has(callId) || PASSWORD.test(`${params?.['selector']}`)) {
      fields.take(text, 'password');
      for (const id of [callId, stepId ?? callId]) typed.set(id, text);
    }
  }
  // A short or common password is hidden only here, since it cannot be told from other text.
  for (const event of events) {
    const text = typed.get(event.callId);
    if (!text) continue;
    for (const key of ['value', 'text']) if (event.params?.[key]) event.params[key] = MASK;
    for (const key of ['title', 'message'] as const)
      event[key] &&= event[key].replace(/^((?:Fill|Type|Insert) |\s*[\w.]+\()".*/s, `$1"${MASK}"`);
  }
}

/** A copy of an event with all of its text passed through `redact`. */
export function redactEvent(value: unknown, redact: (text: string) => string, isFree = false): unknown {
  if (typeof value === 'string') return redact(value);
  if (Array.isArray(value)) return value.map((item) => redactEvent(item, redact, isFree));
  if (!isFields(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => {
      if (typeof item === 'string' && key === 'base64')
        return [key, Buffer.from(redact(Buffer.from(item, 'base64').toString())).toString('base64')];
      if (typeof item === 'string' && !isFree && STRUCTURAL.test(key)) return [key, item];
      return [isFree ? redact(key) : key, redactEvent(item, redact, isFree || FREE_FORM.test(key))];
    }),
  );
}
