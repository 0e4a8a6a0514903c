import type { Brief } from '@stably/contracts';
import { z } from 'zod';
import { present, sectionsOf } from './brief';
import type { Conversation } from './conversation';
import { oneLine, type Redact } from './fence';
import { askFor } from './structured';

const choiceSchema = z.object({
  reason: z.string().describe('One sentence for the developer.'),
  candidate: z.number().describe('The number of the candidate, or 0 for none.'),
});
export type Choice = z.infer<typeof choiceSchema>;

/** Undefined where the model chose none, or gave no answer. */
export async function choose(
  conversation: Conversation,
  brief: Brief,
  redact: Redact,
): Promise<Choice | undefined> {
  const question = present(sectionsOf(brief, redact), undefined, 'Which candidate is the same element?');
  const reply = await askFor(conversation, question, choiceSchema);
  const choice = 'answer' in reply ? reply.answer : undefined;
  return choice?.candidate ? { ...choice, reason: oneLine(choice.reason, redact) } : undefined;
}
