import { StablyError } from '@stably/contracts';
import { parseSettings } from '@stably/workspace';
import type { HonoRequest, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { ClientErrorStatusCode } from 'hono/utils/http-status';
import type { ZodType } from 'zod';

/** A fault of the request, with the status that says so. */
export class Refusal extends StablyError {
  constructor(
    readonly status: ClientErrorStatusCode,
    title: string,
    detail = '',
    remedy = '',
  ) {
    super(title, detail, remedy);
  }
}

export function atMost(megabytes: number): MiddlewareHandler {
  return bodyLimit({
    maxSize: megabytes * 2 ** 20,
    onError(c) {
      // The rest of the body is never read, so the connection cannot carry another request.
      c.header('Connection', 'close');
      throw new Refusal(413, 'The request is too large.', `It may have ${megabytes} MB.`, 'Send less.');
    },
  });
}

/** An empty body counts as `{}`. */
export async function bodyOf<T>(request: HonoRequest, schema: ZodType<T>): Promise<T> {
  const text = (await request.text()).trim() || '{}';
  try {
    return parseSettings(schema, JSON.parse(text), () => 'the body of the request');
  } catch (error) {
    if (error instanceof StablyError) throw new Refusal(400, error.title, error.detail, error.remedy);
    throw new Refusal(400, 'The body of the request is not JSON.', '', 'Send one JSON object.');
  }
}
