import { openAgent } from '@stably/agent';
import type { Brief } from '@stably/contracts';
import type { Choice } from '@stably/playwright';
import { createRedactor, ledgerFile, loadSettings } from '@stably/workspace';

/** Many tests meet one dead locator, and one answer serves them all. */
const answers = new Map<string, Promise<Choice | undefined>>();

/** Asks the model, under the budget of `fix`. Without a key or an answer, there is no choice. */
export function choose(root: string, brief: Brief): Promise<Choice | undefined> {
  const question = JSON.stringify(brief);
  const answer = answers.get(question) ?? ask(root, brief).catch((error: Error) => void say(error.message));
  answers.set(question, answer);
  return answer;
}

async function ask(root: string, brief: Brief): Promise<Choice | undefined> {
  const agent = await openAgent({
    env: process.env,
    settings: loadSettings(root, 'fix', {}),
    rules: undefined,
    ledger: ledgerFile(),
    redact: createRedactor(root, [process.cwd()]).text,
    say,
  });
  return agent?.choose(brief);
}

function say(message: string): void {
  process.stderr.write(`Auto-heal could not ask the model. ${message}\n`);
}
