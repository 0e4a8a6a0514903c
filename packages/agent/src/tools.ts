import type { Tool as Definition } from '@anthropic-ai/sdk/resources/messages';
import { plural, type Workbench } from '@stably/contracts';
import { z } from 'zod';
import { plain, type Redact } from './fence';

export interface Ending {
  repaired: boolean;
  explanation: string;
  bug?: boolean;
}

/** `note` is ours. `data` comes from the page or the repository, and is fenced. */
export interface Output {
  note?: string;
  data?: string;
  isError?: boolean;
}

export interface Tool {
  definition: Definition;
  call(input: unknown): Promise<Output | Ending>;
}

const text = z.string().min(1);
const file = text.describe('The path from the workspace root.');

const inspection = z
  .object({
    do: z.enum(['snapshot', 'locate', 'click', 'hover', 'check', 'fill', 'press', 'selectOption', 'goto']),
    locator: text
      .optional()
      .describe(
        "For all but snapshot and goto: a chain with literal arguments, such as getByRole('button', { name: 'Save' }).",
      ),
    value: z.string().optional().describe('For fill, press and selectOption.'),
    url: text.optional().describe("For goto: a path or URL on the app's own origin."),
  })
  // The API takes no union at the top of a schema, so the model is shown the flat form.
  .pipe(
    z.discriminatedUnion('do', [
      z.object({ do: z.literal('snapshot') }),
      z.object({ do: z.enum(['locate', 'click', 'hover', 'check']), locator: text }),
      z.object({ do: z.enum(['fill', 'press', 'selectOption']), locator: text, value: z.string() }),
      z.object({ do: z.literal('goto'), url: text }),
    ]),
  );

export function toolsFor(workbench: Workbench, redact: Redact): Tool[] {
  let acceptedReason: string | undefined;

  async function runTests(): Promise<Output | Ending> {
    const { passed, summary } = await workbench.run();
    if (passed && acceptedReason) return { repaired: true, explanation: acceptedReason };
    const note = passed
      ? 'The tests passed, but no proposal stands, so nothing is repaired. The failure may be a race.'
      : 'The tests did not pass. Propose again with every edit that is needed, or give up.';
    return { note, data: summary };
  }

  return [
    tool(
      'read',
      'Reads a file. Each line starts with its number and a tab, which are not part of the file. Give a range for a long file.',
      z.object({ file, startLine: z.int().positive().optional(), endLine: z.int().positive().optional() }),
      async ({ file, startLine = 1, endLine }) => {
        // A secret of several lines must be seen whole to be redacted.
        const lines = plain(redact(await workbench.read(file))).split('\n');
        const range = lines.slice(startLine - 1, endLine);
        const note = `The file has ${plural(lines.length, 'line')}.`;
        if (range.length === 0) return { note: `${note} Ask for a range within them.`, isError: true };
        return { note, data: range.map((line, index) => `${startLine + index}\t${line}`).join('\n') };
      },
    ),
    tool(
      'search',
      'Finds literal text, not a pattern, in the source of the tests and the app.',
      z.object({ text }),
      async (input) => ({ data: await workbench.search(input.text) }),
    ),
    tool(
      'propose_edit',
      'Proposes the whole repair, across any number of files. It replaces any earlier proposal, so it applies to the original files. ' +
        'If the guard accepts it, the tests run at once, and if they pass, the work is done.',
      z.object({
        reason: z
          .string()
          .trim()
          .min(1)
          .describe('One line for the report: what changed, and the evidence for the edit.'),
        replacements: z
          .array(
            z.object({
              file,
              oldText: text.describe('Text that occurs exactly once in the file, with its indentation.'),
              newText: z.string(),
            }),
          )
          .min(1),
      }),
      async ({ reason, replacements }) => {
        acceptedReason = undefined;
        await workbench.propose(replacements);
        acceptedReason = reason;
        return runTests();
      },
    ),
    tool(
      'run_tests',
      'Runs the tests again, with the standing proposal if there is one. propose_edit already does this.',
      z.object({}),
      runTests,
    ),
    tool(
      'inspect_page',
      'Uses the live page, paused at the failing step with its session. snapshot gives the accessibility tree, locate tells what a locator matches, ' +
        'and the rest act on the page. Actions are real: do only what the test itself means to do.',
      inspection,
      async (input) => ({ data: await workbench.inspect(input) }),
    ),
    tool(
      'give_up',
      'Ends the work with no edit. This is the right answer whenever the evidence does not support a repair.',
      z.object({
        reason: text.describe('One or two sentences for the developer: what you found, and what to check.'),
        bug: z.boolean().default(false).describe('Whether it looks like a bug in the app.'),
      }),
      async ({ reason, bug }) => ({ repaired: false, explanation: reason, bug }),
    ),
  ];
}

function tool<Schema extends z.ZodType>(
  name: string,
  description: string,
  schema: Schema,
  run: (input: z.output<Schema>) => Promise<Output | Ending>,
): Tool {
  return {
    definition: {
      name,
      description,
      input_schema: { ...z.toJSONSchema(schema, { io: 'input' }), type: 'object' },
    },
    async call(input) {
      const parsed = schema.safeParse(input);
      if (parsed.success) return run(parsed.data);
      const note = `The arguments are not valid. Correct them and call ${name} again.`;
      return { note, data: z.prettifyError(parsed.error), isError: true };
    },
  };
}
