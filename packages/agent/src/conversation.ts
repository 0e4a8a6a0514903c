import type Anthropic from '@anthropic-ai/sdk';
import type { Price, Spend } from '@stably/contracts';
import { cut, oneLine, type Redact } from './fence';
import type { Ledger } from './ledger';
import { costOf, NO_TOKENS, worstCost, type Tokens } from './prices';
import { GUIDANCE } from './prompts';
import { request, type Endpoint } from './request';

export interface Connection extends Endpoint {
  model: string;
  price: Price;
  ledger: Ledger;
  redact: Redact;
  say(message: string): void;
  guidance?(): string[];
}

type Abilities = Pick<Anthropic.MessageStreamParams, 'tools' | 'output_config'>;
type Reply = { content: Anthropic.ContentBlock[] } | { stopped: string };

export interface Conversation {
  readonly spend: Spend;
  /** How many more tokens may be sent. */
  room(): number;
  send(content: Anthropic.ContentBlockParam[], abilities: Abilities): Promise<Reply>;
}

/** The smallest context window of any current model. */
const CONTEXT_TOKENS = 200_000;
const OUTPUT_TOKENS = { least: 1024, most: 16_000 };
/** The API scales an image down to at most 4,784 tokens. */
const IMAGE_TOKENS = 5000;
/** The API adds instructions of its own for tools and for structured output. */
const PREAMBLE_TOKENS = 1500;
const GUIDANCE_BYTES = 8000;
const CACHE = { type: 'ephemeral' } as const;
const CONTEXT_FULL = "The conversation filled the model's context.";

/** History is only ever added to: the API binds each thinking block to all that came before it. */
export function converse(connection: Connection, system: string): Conversation {
  const { model, price, ledger, redact, say } = connection;
  const messages: Anthropic.MessageParam[] = [];
  const spend: Spend = { requests: 0, ...NO_TOKENS, costUsd: 0 };
  let usedTokens = 0;
  const room = (): number => CONTEXT_TOKENS - OUTPUT_TOKENS.most - usedTokens;

  const heard = new Set<string>();
  function freshGuidance(): Anthropic.ContentBlockParam[] {
    return (connection.guidance?.() ?? [])
      .filter((text) => !heard.has(text) && heard.add(text))
      .map((text) => {
        say(`Passing on guidance: ${oneLine(text, redact)}`);
        return { type: 'text', text: `${GUIDANCE}\n${cut(redact(text), GUIDANCE_BYTES)}` };
      });
  }

  async function send(given: Anthropic.ContentBlockParam[], abilities: Abilities): Promise<Reply> {
    const content = [...given, ...freshGuidance()];
    if (messages.length === 0) usedTokens = PREAMBLE_TOKENS + mostTokens([system, abilities]);
    for (const block of content) usedTokens += block.type === 'image' ? IMAGE_TOKENS : mostTokens(block);
    if (room() < 0) return { stopped: CONTEXT_FULL };

    const worst = (outputTokens: number): number => worstCost(usedTokens, outputTokens, price);
    const hold = await ledger.reserve(worst(OUTPUT_TOKENS.least), worst(OUTPUT_TOKENS.most));
    if ('stopped' in hold) return hold;
    const lowered = hold.usd < worst(OUTPUT_TOKENS.most);
    const maxTokens = lowered ? Math.floor(((hold.usd - worst(0)) * 1e6) / price.output) : OUTPUT_TOKENS.most;

    messages.push({ role: 'user', content });
    const response = await request(connection, {
      model,
      max_tokens: maxTokens,
      system: [{ type: 'text', text: system, cache_control: CACHE }],
      messages,
      ...abilities,
      // Only a conversation with tools has a next turn that could read its messages from the cache.
      ...(abilities.tools && { cache_control: CACHE }),
    });
    const { tokens } = response;
    const cost = tokens ? costOf(tokens, price) : hold.usd;
    record(spend, tokens ?? NO_TOKENS, cost);

    if ('stopped' in response) {
      const stopped = oneLine(response.stopped, redact);
      await ledger.settle(hold, cost, response.final ? stopped : undefined);
      say(stopped);
      return { stopped };
    }
    await ledger.settle(hold, cost);
    const stopped = whyUnfinished(response.message, maxTokens);
    if (stopped) return { stopped };
    usedTokens = Object.values(tokens ?? NO_TOKENS).reduce((sum, count) => sum + count);
    // The API can send a blank text block, and rejects one that comes back.
    const blocks = response.message.content.filter((block) => block.type !== 'text' || block.text.trim());
    messages.push({ role: 'assistant', content: blocks });
    return { content: blocks };
  }

  return { spend, room, send };
}

function mostTokens(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

function record(spend: Spend, tokens: Tokens, costUsd: number): void {
  spend.requests += 1;
  spend.costUsd += costUsd;
  for (const kind of Object.keys(tokens) as (keyof Tokens)[]) spend[kind] += tokens[kind];
}

function whyUnfinished({ stop_reason: reason }: Anthropic.Message, maxTokens: number): string | undefined {
  switch (reason) {
    case 'end_turn':
    case 'tool_use':
      return undefined;
    case 'refusal':
      return 'The model refused to answer.';
    case 'model_context_window_exceeded':
      return CONTEXT_FULL;
    case 'max_tokens':
      return maxTokens < OUTPUT_TOKENS.most
        ? `The model's reply was cut at ${maxTokens} tokens, all that the budget (maxBudgetUsd) still covered.`
        : `The model's reply was cut at the limit of ${maxTokens} tokens.`;
    default:
      return `The model stopped early (${reason}).`;
  }
}
