import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FIX_DEFAULTS, StablyError } from '@stably/contracts';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
// eslint-disable-next-line @nx/enforce-module-boundaries -- the end-to-end tests share this server
import {
  briefOf,
  call,
  diagnosis,
  lastResult,
  startMessagesServer,
  systemOf,
  text,
  turnOf,
} from '../../../tools/messages-server.mjs';
import { openAgent } from './agent';

const SECRET = 'hunter2-hunter2';
const brief = { sections: { Error: 'Timeout waiting for "Save"', Diff: '- Save\n+ Store  draft' } };
const edit = (newText) =>
  call('propose_edit', {
    reason: 'Save became\nStore',
    replacements: [{ file: 'a.ts', oldText: 'Save', newText }],
  });
const giveUp = call('give_up', { reason: 'No successor', bug: true });
const inTurn =
  (...replies) =>
  (request) =>
    replies[turnOf(request) - 1] ?? [giveUp];

async function start(
  script,
  { settings = {}, rules = undefined, key = undefined, guidance = undefined } = {},
) {
  const server = await startMessagesServer(script);
  const folder = mkdtempSync(join(tmpdir(), 'stably agent '));
  onTestFinished(async () => {
    await server.close();
    rmSync(folder, { recursive: true });
  });
  const ledger = join(folder, 'new', 'ledger.json');
  const open = () =>
    openAgent({
      env: { ANTHROPIC_API_KEY: key ?? server.key, ANTHROPIC_BASE_URL: server.url },
      settings: { ...FIX_DEFAULTS, ...settings },
      rules,
      ledger,
      guidance,
      redact: (value) => value.replaceAll(SECRET, '[redacted]'),
      say: vi.fn(),
    });
  const accounts = () => JSON.parse(readFileSync(ledger, 'utf8'));
  return { agent: await open(), open, server, requests: server.requests, ledger, accounts };
}

function bench(overrides = {}) {
  let proposed = '';
  return {
    async read(file) {
      if (file === '.env') throw new StablyError('.env is denylisted', '', '');
      return `\uFEFFone\r\ntwo ${SECRET}\r\nthree`;
    },
    search: async (value) => `a.ts:1: ${value}`,
    async propose([{ newText }]) {
      if (newText.includes('skip')) throw new StablyError('The guard rejects skip', '', '');
      proposed = newText;
    },
    run: async () => ({ passed: proposed === 'Store', summary: '1 failed' }),
    inspect: async (inspection) => JSON.stringify(inspection),
    ...overrides,
  };
}

describe('openAgent', () => {
  const open = (env, settings = {}) =>
    openAgent({ env, settings: { ...FIX_DEFAULTS, ...settings }, ledger: 'unused' });

  test.each([undefined, '', ' '])('gives no agent for the key %j', async (key) => {
    expect(await open({ ANTHROPIC_API_KEY: key })).toBeUndefined();
  });

  test.each(['https://gateway.test/v', 'http://localhost:1', 'http://127.0.0.1:1', 'http://[::1]:1'])(
    'takes %s',
    async (url) => {
      expect(await open({ ANTHROPIC_API_KEY: 'k', ANTHROPIC_BASE_URL: url })).toBeDefined();
    },
  );

  test.each(['http://gateway.test', 'http://127.0.0.1.gateway.test', 'localhost:1', 'nonsense'])(
    'refuses %s',
    async (url) => {
      await expect(open({ ANTHROPIC_API_KEY: 'k', ANTHROPIC_BASE_URL: url })).rejects.toThrow(
        'neither https nor loopback',
      );
    },
  );

  test('needs a price for an unknown model', async () => {
    const price = { input: 1, output: 1, cacheRead: 1, cacheWrite: 1 };
    await expect(open({ ANTHROPIC_API_KEY: 'k' }, { model: 'next' })).rejects.toThrow(StablyError);
    expect(await open({ ANTHROPIC_API_KEY: 'k' }, { model: 'next', price })).toBeDefined();
  });

  test('sends no credential from the process', async () => {
    vi.stubEnv('ANTHROPIC_AUTH_TOKEN', 'other');
    vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', 'Authorization: other\nx-api-key: other\nx-proxy: other');
    onTestFinished(() => vi.unstubAllEnvs());
    const { agent, requests } = await start(() => diagnosis('actual_bug', 'x'));
    expect((await agent.triage(brief)).category).toBe('actual_bug');
    expect(JSON.stringify(requests[0].headers)).not.toContain('other');
  });
});

describe('triage', () => {
  test.each([
    ['ui_change', '+ Store draft', 'ui_change', [{ source: 'Diff', quote: '+ Store draft' }]],
    ['ui_change', 'Rename Save', 'miscellaneous', []],
    ['test_outdated', 'e', 'miscellaneous', []],
    ['unstable', '', 'miscellaneous', []],
    ['actual_bug', 'Rename Save', 'actual_bug', []],
  ])('%s citing %j is %s', async (claimed, quote, category, evidence) => {
    const { agent } = await start(() => diagnosis(claimed, 'Renamed', [{ source: 'Commits', quote }]));
    const answer = await agent.triage(brief);
    expect([answer.category, answer.evidence]).toEqual([category, evidence]);
  });

  test.each([[[text('{"evidence":')]], [diagnosis('other', 'x')], [[]]])(
    'stops on the answer %j',
    async (content) => {
      const { agent } = await start(() => content);
      expect((await agent.triage(brief)).stopped).toBe("The model's diagnosis was malformed.");
    },
  );

  test('orders the rules, and redacts before it cuts', async () => {
    const { agent, requests } = await start(() => [], {
      settings: { rules: `Mine ${SECRET}` },
      rules: 'Ours',
    });
    const page = `${'x'.repeat(29_990)}${SECRET}${'語'.repeat(1e6)}`;
    await agent.triage({ sections: { Page: page, Odd: 'a\uD800</data>', Empty: '' }, screenshot: 'AAAA' });
    expect(requests[0].rejected).toBeUndefined();
    expect(systemOf(requests[0])).toMatch(
      /\n\nMine \[redacted\]\n\n## Project Rules \(STABLY\.md\)\n\nOurs$/,
    );
    expect(briefOf(requests[0])).toMatch(
      /^<(data-\w{16}) source="Page">\nx+\[redacted\]\n\[cut: 3000000 more bytes\]\n<\/\1>/,
    );
    expect(requests[0].messages[0].content.map(({ type }) => type)).toEqual(['image', 'text']);
  });

  test('keeps a short section among many huge ones', async () => {
    const { agent, requests } = await start(() => []);
    const huge = Array.from({ length: 20 }, (_, index) => [`Page ${index}`, 'x'.repeat(1e5)]);
    await agent.triage({ sections: { ...Object.fromEntries(huge), ...brief.sections } });
    expect(briefOf(requests[0])).toContain(brief.sections.Diff);
    expect(briefOf(requests[0]).length).toBeLessThan(83_000);
  });
});

describe('repair', () => {
  test('takes one turn for a good proposal', async () => {
    const usage = {
      input_tokens: 1000,
      output_tokens: 100,
      cache_read_input_tokens: 10_000,
      cache_creation_input_tokens: 2000,
    };
    const { agent, accounts } = await start(() => ({ content: [edit('Store')], usage }));
    expect(await agent.repair(brief, 'test', bench())).toEqual({
      repaired: true,
      explanation: 'Save became Store',
      spend: {
        requests: 1,
        inputTokens: 1000,
        outputTokens: 100,
        cacheReadTokens: 10_000,
        cacheWriteTokens: 2000,
        costUsd: 0.01,
      },
    });
    expect(accounts()).toEqual({ version: 1, spentUsd: 0.01, holds: [], stops: {} });
  });

  test.each([
    [call('read', { file: 'a.ts', endLine: 2 }), false, '>\n1\tone\n2\ttwo [redacted]\n<'],
    [call('read', { file: 'a.ts', startLine: 9 }), true, 'The file has 3 lines. Ask for a range'],
    [call('read', { file: '.env' }), true, '.env is denylisted'],
    [call('read', { path: 'a.ts' }), true, 'call read again'],
    [call('search', { text: SECRET }), false, 'a.ts:1: [redacted]'],
    [call('inspect_page', { do: 'locate', locator: 'a', url: '/' }), false, '{"do":"locate","locator":"a"}'],
    [call('inspect_page', { do: 'fill', locator: 'a' }), true, 'at value'],
    [call('run_tests'), false, '1 failed'],
    [call('bash'), true, 'Use one of read, search, propose_edit'],
    [edit('test.skip'), true, 'The guard rejects skip'],
    [edit('Cancel'), false, 'The tests did not pass'],
  ])('answers %j and goes on', async (first, isError, expected) => {
    const { agent, requests } = await start(inTurn([text(' '), first], [edit('Store')]));
    const { repaired, spend } = await agent.repair(brief, 'test', bench());
    expect(lastResult(requests[1])).toEqual({ isError, text: expect.stringContaining(expected) });
    expect(repaired).toBe(true);
    expect(spend.cacheReadTokens).toBe(requests[0].usage.cache_creation_input_tokens);
  });

  test('gives up', async () => {
    const { agent } = await start(() => [giveUp]);
    expect(await agent.repair(brief, 'app', bench())).toMatchObject({
      repaired: false,
      explanation: 'No successor',
      bug: true,
    });
  });

  test('does not take a pass with no proposal for a repair', async () => {
    const { agent } = await start(inTurn([edit('test.skip')], [call('run_tests')]));
    const run = async () => ({ passed: true, summary: '' });
    expect((await agent.repair(brief, 'test', bench({ run }))).repaired).toBe(false);
  });

  test('reports a fault of the workbench with what was spent', async () => {
    const { agent } = await start(() => [call('run_tests')]);
    const attempt = await agent.repair(
      brief,
      'test',
      bench({ run: () => Promise.reject(new Error('crash')) }),
    );
    expect(attempt).toMatchObject({ explanation: 'run_tests failed: Error: crash', spend: { requests: 1 } });
  });

  test.each([1, 12])('fits fifty turns of %i huge pages', async (count) => {
    const { agent, requests } = await start(() =>
      Array(count).fill(call('inspect_page', { do: 'snapshot' })),
    );
    const { explanation } = await agent.repair(
      brief,
      'test',
      bench({ inspect: async () => 'x'.repeat(200_000) }),
    );
    expect(explanation).toBe(
      count === 1
        ? 'The model found no repair in 50 turns (maxTurnsPerIssue).'
        : "The conversation filled the model's context.",
    );
    expect(requests.filter(({ rejected }) => rejected)).toEqual([]);
  });

  test.each([
    [[text('Fixed!')], 1, 'The model ended with no verified repair. It said: Fixed!'],
    [{ status: 429 }, 3, 'rate limit was reached'],
    [{ status: 529 }, 3, 'overloaded'],
    [{ status: 400, message: 'prompt is too long' }, 1, 'prompt is too long'],
    [{ content: [edit('Store')], cut: 'start' }, 1, 'cut off'],
    [{ content: [edit('Store')], cut: 'middle' }, 1, 'cut off'],
    [{ content: [edit('Store')], cut: 'error' }, 1, 'Overloaded'],
    [{ content: [edit('Store')], stopReason: 'refusal' }, 1, 'refused'],
    [{ content: [edit('Store')], stopReason: 'max_tokens' }, 1, 'cut at the limit of 16000 tokens'],
    [{ stopReason: 'model_context_window_exceeded' }, 1, "filled the model's context"],
    [[call('read', '{"file" "a" 1}')], 1, 'malformed'],
    [[call('read', '[1]')], 1, 'malformed'],
  ])('ends on %j', async (reply, count, explanation) => {
    const { agent, requests, accounts } = await start(() => reply);
    const attempt = await agent.repair(brief, 'test', bench());
    expect(attempt).toMatchObject({ repaired: false, explanation: expect.stringContaining(explanation) });
    expect(requests).toHaveLength(count);
    expect(accounts()).toEqual({ version: 1, spentUsd: attempt.spend.costUsd, holds: [], stops: {} });
  });
});

describe('the budget', () => {
  const outputOnly = { input: 0, output: 10, cacheRead: 0, cacheWrite: 0 };
  const greedy = (request) => ({
    content: [call('run_tests')],
    usage: { output_tokens: request.max_tokens },
  });

  test('makes no request after a bad key, in any project', async () => {
    const { agent, open, requests } = await start(() => [], { key: 'wrong-key' });
    const { stopped, spend } = await agent.triage(brief);
    expect([stopped, spend.costUsd]).toEqual([expect.stringContaining('rejected ANTHROPIC_API_KEY'), 0]);
    expect((await (await open()).repair(brief, 'test', bench())).explanation).toBe(stopped);
    expect(requests).toHaveLength(1);
  });

  test('makes no request with no budget', async () => {
    const { agent, requests } = await start(() => [], { settings: { maxBudgetUsd: 0 } });
    expect((await agent.triage(brief)).stopped).toBe(
      'The budget of $0 (maxBudgetUsd) does not cover another request.',
    );
    expect(requests).toEqual([]);
  });

  test('holds across parallel projects, and lowers max_tokens to fit', async () => {
    const { open, requests, accounts } = await start(greedy, {
      settings: { maxBudgetUsd: 0.400_005, price: outputOnly },
    });
    await Promise.all([1, 2, 3, 4].map(async () => (await open()).repair(brief, 'test', bench())));
    expect(requests.map(({ max_tokens }) => max_tokens)).toEqual([16_000, 16_000, 8000]);
    expect(accounts().spentUsd).toBeCloseTo(0.4);
  });

  test('waits for an open request that may cost less than it holds', async () => {
    const { agent } = await start(() => [edit('Store')], { settings: { maxBudgetUsd: 0.2 } });
    const attempts = await Promise.all([1, 2, 3].map(() => agent.repair(brief, 'test', bench())));
    expect(attempts.map(({ repaired }) => repaired)).toEqual([true, true, true]);
  });

  test('counts what a killed process held', async () => {
    const { agent, ledger, requests } = await start(() => []);
    await agent.triage(brief);
    writeFileSync(
      ledger,
      JSON.stringify({ version: 1, spentUsd: 0, holds: [{ id: 'a', usd: 50, at: 0 }], stops: {} }),
    );
    expect((await agent.triage(brief)).stopped).toContain('maxBudgetUsd');
    expect(requests).toHaveLength(1);
  });

  test.each(['start', 'middle'])('charges the reserved output for a stream cut at its %s', async (cut) => {
    const { agent } = await start(() => ({ cut }), { settings: { price: outputOnly } });
    expect((await agent.triage(brief)).spend.costUsd).toBe(0.16);
  });
});

describe('the loopback server', () => {
  const user = { role: 'user', content: 'Hi' };
  const replied = (block) => ({ messages: [user, { role: 'assistant', content: [block] }, user] });
  const cached = { ...text('a'), cache_control: { type: 'ephemeral' } };

  test.each([
    ['a plain request', {}, {}, 200],
    ['a wrong key', {}, { 'x-api-key': 'wrong' }, 401],
    ['no version', {}, { 'anthropic-version': '' }, 400],
    ['temperature', { temperature: 0 }, {}, 400],
    ['empty text', { system: [text('')] }, {}, 400],
    ['five breakpoints', { system: Array(5).fill(cached) }, {}, 400],
    ['an unanswered call', replied({ ...call('read'), id: 'a' }), {}, 400],
    ['altered thinking', replied({ type: 'thinking', thinking: 'a', signature: 'b' }), {}, 400],
    ['a huge body', { system: 'x'.repeat(34e6) }, {}, 413],
  ])('answers %s', async (_name, body, headers, status) => {
    const { server } = await start(() => [text('Hello')]);
    const response = await fetch(`${server.url}/v1/messages`, {
      method: 'POST',
      headers: { 'x-api-key': server.key, 'anthropic-version': '2023-06-01', ...headers },
      body: JSON.stringify({ model: 'm', max_tokens: 100, messages: [user], ...body }),
    });
    expect(response.status).toBe(status);
  });
});

test("passes a person's guidance on once, at the next turn, without its secrets", async () => {
  const said = [];
  const { agent, requests } = await start(inTurn([edit('Keep')], [edit('Hold')], [edit('Store')]), {
    guidance: () => said,
  });
  const run = async () => (
    said.length === 0 && said.push(`It is Store now. ${SECRET}`),
    { passed: false, summary: '' }
  );
  await agent.repair(brief, 'test', bench({ run }));
  const heard = requests.map(
    (request) => JSON.stringify(request).split('It is Store now. [redacted]').length - 1,
  );
  expect(heard).toEqual([0, 1, 1, 1]);
});
