import { StablyError, type Price, type Settings, type Spend } from '@stably/contracts';

/** From https://platform.claude.com/docs/en/about-claude/pricing. `cacheWrite` is for the five-minute cache. */
const PRICES = new Map<string, Price>([
  ['claude-fable-5-1', { input: 10, output: 50, cacheRead: 0.25, cacheWrite: 12.5 }],
  ['claude-opus-5-5', { input: 4, output: 20, cacheRead: 0.2, cacheWrite: 5 }],
  ['claude-opus-5', { input: 5, output: 25, cacheRead: 0.5, cacheWrite: 6.25 }],
  ['claude-sonnet-5-5', { input: 2, output: 10, cacheRead: 0.2, cacheWrite: 2.5 }],
  ['claude-sonnet-5', { input: 2, output: 10, cacheRead: 0.2, cacheWrite: 2.5 }],
  ['claude-haiku-4-5', { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 }],
]);

export type Tokens = Omit<Spend, 'requests' | 'costUsd'>;

export const NO_TOKENS: Tokens = { inputTokens: 0, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };

export function priceOf({ model, price }: Settings): Price {
  const known = price ?? PRICES.get(model);
  if (known) return known;
  throw new StablyError(
    `The price of ${model} is not known`,
    'Without it, maxBudgetUsd cannot be kept.',
    'Set agent.fix.price in stably.yaml (US dollars per million input, output, cacheRead and cacheWrite tokens), ' +
      `or use one of ${[...PRICES.keys()].join(', ')}.`,
  );
}

export function costOf(tokens: Tokens, price: Price): number {
  return (
    (tokens.inputTokens * price.input +
      tokens.outputTokens * price.output +
      tokens.cacheReadTokens * price.cacheRead +
      tokens.cacheWriteTokens * price.cacheWrite) /
    1e6
  );
}

/** Any input token may be billed at the highest of the three input prices. */
export function worstCost(inputTokens: number, outputTokens: number, price: Price): number {
  const input = Math.max(price.input, price.cacheRead, price.cacheWrite);
  return costOf({ ...NO_TOKENS, inputTokens, outputTokens }, { ...price, input });
}
