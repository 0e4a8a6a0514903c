import type { ContentBlock, ToolResultBlockParam, ToolUseBlock } from '@anthropic-ai/sdk/resources/messages';
import { plural, StablyError, type Brief, type Spend, type Workbench } from '@stably/contracts';
import { present, sectionsOf } from './brief';
import type { Conversation } from './conversation';
import { cut, fence, oneLine, plain, type Redact } from './fence';
import { toolsFor, type Ending, type Output, type Tool } from './tools';

export type Attempt = Ending & { spend: Spend };

const RESULT_BYTES = { least: 500, most: 20_000 };
const CALLS_PER_TURN = 8;
/** One turn's results take at most this much of the room that is left, so that later turns still fit. */
const SHARE_OF_ROOM = 1 / 4;

export async function repair(
  conversation: Conversation,
  brief: Brief,
  workbench: Workbench,
  maxTurns: number,
  redact: Redact,
): Promise<Attempt> {
  const tools = toolsFor(workbench, redact);
  const abilities = { tools: tools.map(({ definition }) => definition) };
  const end = (ending: Ending): Attempt => ({
    ...ending,
    explanation: oneLine(ending.explanation, redact),
    spend: conversation.spend,
  });
  const stop = (explanation: string): Attempt => end({ repaired: false, explanation });

  const task = `Repair this failure or give up. You have ${plural(maxTurns, 'turn')}.`;
  let content = present(sectionsOf(brief, redact), brief.screenshot, task);
  for (let turn = 0; turn < maxTurns; turn++) {
    const reply = await conversation.send(content, abilities);
    if ('stopped' in reply) return stop(reply.stopped);
    const calls = reply.content.filter((block) => block.type === 'tool_use');
    if (calls.length === 0) return stop(`The model ended with no verified repair. ${wordsOf(reply.content)}`);
    // The API would not take such a call back as history.
    if (calls.some(({ input }) => !isObject(input))) return stop('The model sent malformed tool input.');

    const share = Math.floor((conversation.room() * SHARE_OF_ROOM) / Math.min(calls.length, CALLS_PER_TURN));
    const bytes = Math.max(RESULT_BYTES.least, Math.min(RESULT_BYTES.most, share));
    content = [];
    for (const [index, call] of calls.entries()) {
      const result =
        index < CALLS_PER_TURN
          ? await perform(call, tools)
          : { note: `Only ${CALLS_PER_TURN} calls run in one turn. Make this one again.`, isError: true };
      if ('repaired' in result) return end(result);
      content.push(resultOf(call, result, bytes, redact));
    }
  }
  return stop(`The model found no repair in ${plural(maxTurns, 'turn')} (maxTurnsPerIssue).`);
}

async function perform({ name, input }: ToolUseBlock, tools: Tool[]): Promise<Output | Ending> {
  const tool = tools.find(({ definition }) => definition.name === name);
  if (!tool) {
    const names = tools.map(({ definition }) => definition.name).join(', ');
    return { note: `There is no such tool. Use one of ${names}.`, isError: true };
  }
  try {
    return await tool.call(input);
  } catch (error) {
    // The model can do nothing about a fault of ours, and what it cost so far must still be reported.
    if (!(error instanceof StablyError))
      return { repaired: false, explanation: `${name} failed: ${String(error)}` };
    const note =
      'Refused. Correct the call if it was a slip. If a rule stands in the way, give up: do not work around it.';
    return { note, data: error.message, isError: true };
  }
}

function resultOf(call: ToolUseBlock, output: Output, bytes: number, redact: Redact): ToolResultBlockParam {
  const { note, data, isError } = output;
  const fenced = data === undefined ? undefined : fence(call.name, cut(plain(redact(data)), bytes));
  const content = [note, fenced].filter(Boolean).join('\n');
  return { type: 'tool_result', tool_use_id: call.id, content, is_error: isError };
}

function wordsOf(content: ContentBlock[]): string {
  return content.flatMap((block) => (block.type === 'text' ? `It said: ${block.text}` : [])).at(-1) ?? '';
}

function isObject(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
