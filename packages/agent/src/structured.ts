import type { ContentBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { z } from 'zod';
import type { Conversation } from './conversation';

/** One question with a structured answer, which is undefined where the reply is malformed. */
export async function askFor<T>(
  conversation: Conversation,
  question: ContentBlockParam[],
  form: z.ZodType<T>,
): Promise<{ answer: T | undefined } | { stopped: string }> {
  // This target leaves out `$schema`, as the SDK's own helper does.
  const schema = z.toJSONSchema(form, { target: 'openapi-3.0' });
  const reply = await conversation.send(question, {
    output_config: { format: { type: 'json_schema', schema } },
  });
  if ('stopped' in reply) return reply;
  try {
    const text = reply.content.map((block) => (block.type === 'text' ? block.text : '')).join('');
    return { answer: form.parse(JSON.parse(text)) };
  } catch {
    return { answer: undefined };
  }
}
