import { CATEGORIES, collapse, unique, type Brief, type Category, type Spend } from '@stably/contracts';
import { z } from 'zod';
import { present, sectionsOf, type Section } from './brief';
import type { Conversation } from './conversation';
import { oneLine, type Redact } from './fence';
import { askFor } from './structured';

const answerSchema = z.object({
  evidence: z.array(
    z.object({
      source: z.string().describe('The `source` of the data block.'),
      quote: z.string().describe('One unbroken passage, copied exactly.'),
    }),
  ),
  rootCause: z.string().describe('One or two sentences for the developer: what changed or broke, and where.'),
  category: z.enum(Object.keys(CATEGORIES) as Category[]),
});
type Answer = z.infer<typeof answerSchema>;

export type Diagnosis = { spend: Spend } & (Answer | { stopped: string });

/** Anything shorter is found in every brief. */
const SHORTEST_QUOTE = 4;

export async function diagnose(conversation: Conversation, brief: Brief, redact: Redact): Promise<Diagnosis> {
  const { spend } = conversation;
  const sections = sectionsOf(brief, redact);
  const question = present(sections, brief.screenshot, 'Classify this failure.');
  const reply = await askFor(conversation, question, answerSchema);
  if ('stopped' in reply) return { spend, stopped: reply.stopped };
  const { answer } = reply;
  if (!answer) return { spend, stopped: "The model's diagnosis was malformed." };

  const evidence = unique(answer.evidence.flatMap((citation) => verify(citation, sections)));
  const rootCause = oneLine(answer.rootCause, redact);
  if (evidence.length > 0 || CATEGORIES[answer.category].writes !== 'test') {
    return { spend, category: answer.category, rootCause, evidence };
  }
  return {
    spend,
    category: 'miscellaneous',
    rootCause: `No evidence backs the model's guess: ${rootCause}`,
    evidence,
  };
}

/** Names the section that really holds the quote. */
function verify(citation: Answer['evidence'][number], sections: Section[]): Answer['evidence'] {
  const quote = collapse(citation.quote);
  if (quote.length < SHORTEST_QUOTE) return [];
  const holders = sections.filter(({ text }) => collapse(text).includes(quote));
  const holder = holders.find(({ title }) => title === citation.source) ?? holders[0];
  return holder ? [{ source: holder.title, quote }] : [];
}
