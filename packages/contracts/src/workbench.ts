import { z } from 'zod';

/** What a model is told about an issue. Every part is text from the page or the repository, and so is data. */
export interface Brief {
  /** By title, in reading order. */
  sections: Record<string, string>;
  /** A JPEG in base64. */
  screenshot?: string;
}

export interface Replacement {
  file: string;
  /** Must occur exactly once in the file. */
  oldText: string;
  newText: string;
}

/** One request to the page on which a test is paused. `locator` is a chain as code, such as `getByRole('button')`. */
export type Inspection =
  | { do: 'snapshot' }
  | { do: 'locate'; locator: string }
  | { do: 'click' | 'hover' | 'check'; locator: string }
  | { do: 'fill' | 'press' | 'selectOption'; locator: string; value: string }
  | { do: 'goto'; url: string };

/** All that a model can do for one issue. Each method throws a StablyError, meant for the model, to refuse. */
export interface Workbench {
  read(file: string): Promise<string>;
  search(text: string): Promise<string>;
  /** Replaces any earlier proposal. It is checked against the policy and the guard, and nothing is written. */
  propose(replacements: Replacement[]): Promise<void>;
  /** Re-runs the tests with the proposal. One that passes is the repair, and the work is done. */
  run(): Promise<{ passed: boolean; summary: string }>;
  inspect(inspection: Inspection): Promise<string>;
}

export const spendSchema = z.object({
  requests: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cacheReadTokens: z.number(),
  cacheWriteTokens: z.number(),
  costUsd: z.number(),
});
export type Spend = z.infer<typeof spendSchema>;
