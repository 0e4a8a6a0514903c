// A loopback stand-in for the Claude Messages API, for tests: it checks each request as the API does, and a script answers.
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';

const VERSIONS = ['2023-06-01', '2026-10-21'];
const BODY_BYTES = 32 * 1024 * 1024;
const CONTEXT_TOKENS = 200_000;
const ERROR_TYPES = {
  400: 'invalid_request_error',
  401: 'authentication_error',
  402: 'billing_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

export const text = (text) => ({ type: 'text', text });
/** A string as `input` is streamed as it is, so that it can be malformed JSON. */
export const call = (name, input = {}) => ({ type: 'tool_use', name, input });
export const diagnosis = (category, rootCause, evidence = []) => [
  text(JSON.stringify({ evidence, rootCause, category })),
];

export const isTriage = (request) => Boolean(request.output_config?.format);
/** Starts at 1. */
export const turnOf = (request) => request.messages.filter(({ role }) => role === 'user').length;
export const briefOf = (request) => textOf(request.messages[0].content);
export const systemOf = (request) => textOf(request.system);
/** `{ text, isError }`, or undefined in the first turn. */
export function lastResult(request) {
  const result = blocksOf(request.messages.at(-1).content).findLast(({ type }) => type === 'tool_result');
  return result && { text: textOf(result.content), isError: Boolean(result.is_error) };
}

/**
 * `script(request)` gets the body of each valid request. It returns, or resolves to, an array of content blocks or one of:
 * - `{ status, message? }`: an HTTP error;
 * - `{ content?, stopReason?, usage? }`: a reply with another stop reason or other token counts;
 * - `{ content?, cut }`: a stream that breaks at its `start` or in the `middle`, or ends with an `error` event.
 * `requests` holds every body received. Each also has `headers`, and `usage` or `rejected`, which are not enumerable.
 */
export async function startMessagesServer(script) {
  const key = `sk-ant-test-${randomUUID()}`;
  const requests = [];
  const cache = new Set();

  async function answer(incoming, response) {
    const bytes = await buffer(incoming);
    const request = parse(bytes);
    const note = (name, value) => Object.defineProperty(request, name, { value });
    requests.push(note('headers', incoming.headers));
    const rejection = checkTransport(incoming, bytes, key) ?? checkBody(request);
    if (rejection) {
      note('rejected', rejection.message);
      return fail(response, rejection);
    }
    const scripted = await script(request);
    const reply = Array.isArray(scripted) ? { content: scripted } : scripted;
    if (reply.status) return fail(response, reply);
    const message = messageFor(request, reply, cache);
    note('usage', message.usage);
    if (request.stream) return stream(response, message, reply.cut);
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(message));
  }

  const server = createServer((incoming, response) =>
    answer(incoming, response).catch((error) =>
      fail(response, { status: 400, message: `The script threw: ${error}` }),
    ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    key,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

const cacheControl = z
  .strictObject({ type: z.literal('ephemeral'), ttl: z.enum(['5m', '1h']).optional() })
  .nullish();
const block = (type, shape) =>
  z.strictObject({ type: z.literal(type), cache_control: cacheControl, ...shape });
const wellFormed = z.string().refine((value) => value.isWellFormed(), 'lone surrogate in string');
const textBlock = block('text', {
  text: wellFormed.regex(/\S/, 'text content blocks must contain non-whitespace text'),
  citations: z.array(z.unknown()).nullish(),
});
const imageBlock = block('image', {
  source: z.strictObject({
    type: z.literal('base64'),
    media_type: z.enum(['image/jpeg', 'image/png', 'image/gif', 'image/webp']),
    data: z
      .base64()
      .min(1)
      .max(5 * 1024 * 1024),
  }),
});
const contentOf = (...blocks) =>
  z.preprocess((content) => blocksOf(content), z.array(z.discriminatedUnion('type', blocks)).min(1));
const bodySchema = z.strictObject({
  model: z.string().min(1),
  max_tokens: z.int().min(1).max(128_000),
  stream: z.boolean().optional(),
  cache_control: cacheControl,
  system: contentOf(textBlock).optional(),
  thinking: z.looseObject({ type: z.enum(['adaptive', 'between_tools']) }).optional(),
  tool_choice: z.looseObject({ type: z.enum(['auto', 'none']) }).optional(),
  output_config: z
    .strictObject({
      effort: z.enum(['low', 'medium', 'high', 'xhigh', 'max']),
      format: z.strictObject({
        type: z.literal('json_schema'),
        schema: z.looseObject({ additionalProperties: z.literal(false) }),
      }),
    })
    .partial()
    .optional(),
  tools: z
    .array(
      z.strictObject({
        name: z.string().regex(/^[\w-]{1,64}$/),
        description: z.string().optional(),
        input_schema: z.looseObject({
          type: z.literal('object'),
          anyOf: z.never().optional(),
          oneOf: z.never().optional(),
        }),
        strict: z.boolean().optional(),
        cache_control: cacheControl,
      }),
    )
    .optional(),
  messages: z
    .array(
      z.discriminatedUnion('role', [
        z.strictObject({
          role: z.literal('user'),
          content: contentOf(
            textBlock,
            imageBlock,
            block('tool_result', {
              tool_use_id: z.string(),
              content: contentOf(textBlock, imageBlock).optional(),
              is_error: z.boolean().optional(),
            }),
          ),
        }),
        z.strictObject({
          role: z.literal('assistant'),
          content: contentOf(
            textBlock,
            z.strictObject({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() }),
            block('tool_use', {
              id: z.string(),
              name: z.string(),
              input: z.record(z.string(), z.unknown()),
              caller: z.strictObject({ type: z.literal('direct') }).optional(),
            }),
          ),
        }),
      ]),
    )
    .min(1),
});

function parse(bytes) {
  try {
    return { ...JSON.parse(bytes) };
  } catch {
    return {};
  }
}

function checkTransport({ method, url, headers }, bytes, key) {
  if (method !== 'POST' || url !== '/v1/messages') return { status: 404, message: 'Not found' };
  if (bytes.length > BODY_BYTES) return { status: 413, message: 'Request exceeds the maximum size' };
  if ((headers['x-api-key'] ?? headers.authorization?.replace(/^Bearer /, '')) !== key) {
    return { status: 401, message: 'invalid API key' };
  }
  if (!VERSIONS.includes(headers['anthropic-version'])) {
    return { status: 400, message: 'anthropic-version: header is missing or not valid' };
  }
}

function checkBody(request) {
  const [issue] = bodySchema.safeParse(request).error?.issues ?? [];
  const message = issue ? `${issue.path.join('.') || 'body'}: ${issue.message}` : checkConversation(request);
  return message && { status: 400, message };
}

function checkConversation(request) {
  const { messages } = request;
  const ids = (message, type, field) =>
    blocksOf(message?.content)
      .flatMap((item) => (item.type === type ? item[field] : []))
      .sort()
      .join();
  for (const [index, message] of messages.entries()) {
    const blocks = blocksOf(message.content);
    if (ids(messages[index - 1], 'tool_use', 'id') !== ids(message, 'tool_result', 'tool_use_id')) {
      return `messages.${index}: each tool_use must have one tool_result in the next message`;
    }
    if (blocks.some(({ type }, at) => type === 'tool_result' && at > 0 && blocks[at - 1].type !== type)) {
      return `messages.${index}: tool_result blocks must come first`;
    }
    const isAltered = ({ type, thinking, signature }) =>
      type === 'thinking' && signature !== sign(request, index, thinking);
    if (blocks.some(isAltered)) return `messages.${index}: Invalid \`signature\` in \`thinking\` block`;
  }
  if (messages.at(-1).role !== 'user') return 'The conversation must end with a user message';
  const parts = partsOf(request);
  const breakpoints = [request, ...parts].filter((part) => part.cache_control).length;
  if (breakpoints > 4)
    return `A maximum of 4 blocks with cache_control may be provided. Found ${breakpoints}.`;
  const size = tokensOf(parts);
  if (size > CONTEXT_TOKENS) return `prompt is too long: ${size} tokens > ${CONTEXT_TOKENS} maximum`;
}

function blocksOf(content = []) {
  return typeof content === 'string' ? [text(content)] : content;
}

function textOf(content) {
  return blocksOf(content)
    .flatMap((item) => item.text ?? [])
    .join('\n');
}

/** The prompt in the order in which it is cached, up to the message at `end`. */
function partsOf({ tools = [], system, messages }, end) {
  return [
    ...tools,
    ...blocksOf(system),
    ...messages.slice(0, end).flatMap(({ content }) => blocksOf(content)),
  ];
}

function hash(value) {
  const json = JSON.stringify(value, (name, item) => (name === 'cache_control' ? undefined : item));
  return createHash('sha256').update(json).digest('base64');
}

/** A thinking block is bound to everything before it. */
function sign(request, index, thinking) {
  return hash([partsOf(request, index), thinking]);
}

function tokensOf(parts) {
  const tokens = (part) =>
    part.type === 'image' ? 1500 : Math.ceil(Buffer.byteLength(JSON.stringify(part)) / 3);
  return parts.reduce((sum, part) => sum + tokens(part), 0);
}

function inputUsage(request, cache) {
  const parts = partsOf(request);
  const breakpoints = parts.flatMap((part, index) => (part.cache_control ? index + 1 : []));
  if (request.cache_control) breakpoints.push(parts.length);
  const written = breakpoints.at(-1) ?? 0;
  const prefixes = [];
  for (const part of parts.slice(0, written)) prefixes.push(hash([prefixes.at(-1) ?? request.model, part]));
  const read = prefixes.findLastIndex((prefix) => cache.has(prefix)) + 1;
  for (const end of breakpoints) cache.add(prefixes[end - 1]);
  return {
    input_tokens: tokensOf(parts.slice(written)) + 3,
    cache_read_input_tokens: tokensOf(parts.slice(0, read)),
    cache_creation_input_tokens: tokensOf(parts.slice(read, written)),
  };
}

/** Like the default model, it thinks before every reply and leaves out the text of its thinking. */
function messageFor(request, { content = [], stopReason, usage }, cache) {
  const blocks = [
    { type: 'thinking', thinking: '', signature: sign(request, request.messages.length, '') },
    ...content.map((item) =>
      item.type === 'tool_use' ? { id: `toolu_${randomUUID()}`, caller: { type: 'direct' }, ...item } : item,
    ),
  ];
  const wanted = tokensOf(blocks);
  const finished = blocks.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn';
  return {
    id: `msg_${randomUUID()}`,
    type: 'message',
    role: 'assistant',
    model: request.model,
    content: blocks,
    stop_reason: stopReason ?? (wanted > request.max_tokens ? 'max_tokens' : finished),
    stop_sequence: null,
    usage: { ...inputUsage(request, cache), output_tokens: Math.min(wanted, request.max_tokens), ...usage },
  };
}

function errorBody(status, message = ERROR_TYPES[status]) {
  return { type: 'error', error: { type: ERROR_TYPES[status] ?? 'api_error', message } };
}

function fail(response, { status, message }) {
  response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1' });
  response.end(JSON.stringify(errorBody(status, message)));
}

function stream(response, message, cut) {
  const { content, stop_reason, usage } = message;
  const start = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
  const events = [{ type: 'message_start', message: start }, { type: 'ping' }, ...content.flatMap(eventsOf)];
  const encode = (list) =>
    list.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if (cut === 'error') return response.end(encode([...events, errorBody(529, 'Overloaded')]));
  if (cut) {
    const sent = cut === 'start' ? [{ type: 'ping' }] : events.slice(0, -1);
    return response.write(encode(sent), () => response.socket.end());
  }
  const delta = { type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage };
  response.end(encode([...events, delta, { type: 'message_stop' }]));
}

function eventsOf(item, index) {
  const halves = (whole) => [whole.slice(0, whole.length >> 1), whole.slice(whole.length >> 1)];
  const [empty, deltas] = {
    thinking: () => [{ signature: '' }, [{ type: 'signature_delta', signature: item.signature }]],
    text: () => [{ text: '' }, halves(item.text).map((text) => ({ type: 'text_delta', text }))],
    tool_use: () => [
      { input: {} },
      halves(typeof item.input === 'string' ? item.input : JSON.stringify(item.input)).map(
        (partial_json) => ({
          type: 'input_json_delta',
          partial_json,
        }),
      ),
    ],
  }[item.type]();
  return [
    { type: 'content_block_start', index, content_block: { ...item, ...empty } },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
}
