import Anthropic from '@anthropic-ai/sdk';
import { NO_TOKENS, type Tokens } from './prices';

export interface Endpoint {
  apiKey: string;
  baseURL: string;
}

/** `tokens` is undefined where the request may be billed and nothing says for how much. */
export type Response = { tokens: Tokens | undefined } & (
  | { message: Anthropic.Message }
  /** `final`: no later request would fare better. */
  | { stopped: string; final: boolean }
);

const HEADERS = ['accept', 'anthropic-version', 'content-type', 'user-agent'];

const ACCOUNT_FAULTS: Record<number, string> = {
  401: 'The API rejected ANTHROPIC_API_KEY',
  402: 'The API reported a billing problem',
  403: 'The API does not permit this request with ANTHROPIC_API_KEY',
};

const PASSING_FAULTS: Record<number, string> = {
  404: 'The API does not know this model or URL',
  429: "The API's rate limit was reached, and retries did not help",
  529: 'The API is overloaded, and retries did not help',
};

/** One streamed request. The SDK retries a busy or unreachable API twice. */
export async function request(endpoint: Endpoint, body: Anthropic.MessageStreamParams): Promise<Response> {
  const stream = clientFor(endpoint).messages.stream(body);
  let tokens: Tokens | undefined;
  stream.on('streamEvent', (_event, { usage, stop_reason }) => {
    tokens = {
      inputTokens: usage.input_tokens,
      // Output is counted only when the reply ends. Until then, assume the worst.
      outputTokens: stop_reason ? usage.output_tokens : body.max_tokens,
      cacheReadTokens: usage.cache_read_input_tokens ?? 0,
      cacheWriteTokens: usage.cache_creation_input_tokens ?? 0,
    };
  });
  try {
    const message = await stream.finalMessage();
    return { message, tokens };
  } catch (error) {
    const { message } = error as Error;
    if (stream.response) {
      return { stopped: `The model's reply was cut off or malformed (${message}).`, final: false, tokens };
    }
    const status = error instanceof Anthropic.APIError ? (error.status as number | undefined) : undefined;
    const fault = status
      ? (ACCOUNT_FAULTS[status] ?? PASSING_FAULTS[status] ?? 'The API answered with an error')
      : 'The API could not be reached';
    return {
      stopped: `${fault} (${message}).`,
      final: status !== undefined && status in ACCOUNT_FAULTS,
      tokens: error instanceof Anthropic.APIConnectionTimeoutError ? undefined : NO_TOKENS,
    };
  }
}

function clientFor({ apiKey, baseURL }: Endpoint): Anthropic {
  return new Anthropic({
    apiKey,
    baseURL,
    webhookKey: null,
    logLevel: 'off',
    openTelemetry: false,
    fetch(url, init) {
      // The SDK adds ANTHROPIC_CUSTOM_HEADERS, which can hold another credential, and has no option against it.
      const headers = new Headers([...new Headers(init?.headers)].filter(([name]) => HEADERS.includes(name)));
      headers.set('authorization', `Bearer ${apiKey}`);
      // A redirect could lead to a URL that is not https.
      return fetch(url, { ...init, headers, redirect: 'error' });
    },
  });
}
