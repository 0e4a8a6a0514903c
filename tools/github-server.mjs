// A loopback stand-in for GitHub, for tests: the REST calls that `stably pr` makes, and git over HTTP, on one bare repository.
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

const BODY_CHARACTERS = 65_536;
const TITLE_CHARACTERS = 256;
const BOT = { login: 'github-actions[bot]', type: 'Bot' };

const refusal = (status, message, headers) => ({ status, headers, data: { message, status: `${status}` } });
const invalid = (resource, error) => ({
  status: 422,
  data: { message: 'Validation Failed', errors: [{ resource, code: 'custom', ...error }], status: '422' },
});
const tooLong = (resource, field, value, most) =>
  [...(value ?? '')].length > most &&
  invalid(resource, { field, message: `${field} is too long (maximum is ${most} characters)` });

/** Answers for `failures`. */
export const primaryLimit = (seconds) =>
  refusal(403, 'API rate limit exceeded for installation ID 1.', {
    'x-ratelimit-remaining': '0',
    'x-ratelimit-reset': `${Math.floor(Date.now() / 1000) + seconds}`,
  });
export const secondaryLimit = (seconds) =>
  refusal(429, 'You have exceeded a secondary rate limit. Please wait a few minutes before you try again.', {
    'retry-after': `${seconds}`,
  });
export const serverError = () => refusal(502, 'Server Error');

function git(cwd, args, { input, env } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, encoding: 'buffer', maxBuffer: Infinity };
    const child = execFile('git', args, options, (error, out) => resolve(error ? undefined : out));
    child.stdin.on('error', () => {}).end(input);
  });
}

function pageOf(items, url) {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const page = Number(url.searchParams.get('page') ?? 1);
  const last = Math.ceil(items.length / size);
  const links = Object.entries({
    ...(page > 1 && { prev: page - 1, first: 1 }),
    ...(page < last && { next: page + 1, last }),
  }).map(([rel, number]) => {
    const target = new URL(url);
    target.searchParams.set('page', number);
    return `<${target}>; rel="${rel}"`;
  });
  const headers = links.length > 0 ? { link: links.join(', ') } : {};
  return { status: 200, headers, data: items.slice((page - 1) * size, page * size) };
}

/**
 * `remote` is the folder of a bare repository. A clone may use it directly, or through `cloneUrl`, which needs the token.
 * `env` holds the variables that Actions would set. A test may change these at any time:
 * - `readOnly`: the token may not write, as on a fork's pull request;
 * - `drafts`, `actionsMayCreatePulls`, `archived`: the repository's settings;
 * - `failures`: answers to give to the next API requests, in place of the real ones;
 * - `pulls` and `comments`, also through `addPull` and `addComment`, which act as a person.
 * `requests` holds the method, path, headers and body of every request.
 */
export async function startGitHubServer({ remote, repository = 'acme/shop', ...settings }) {
  const [owner, name] = repository.split('/');
  const token = `ghs_${randomBytes(18).toString('hex')}`;
  const ask = async (...args) => (await git(remote, args))?.toString().trim();
  const tipOf = (branch) => ask('rev-parse', '--verify', '--quiet', `refs/heads/${branch}`);

  const server = createServer((incoming, response) =>
    answer(incoming)
      .catch((error) => refusal(500, String(error)))
      .then(({ status, headers, data, bytes = JSON.stringify(data) }) =>
        response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(bytes),
      ),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;

  const github = {
    ...{ readOnly: false, drafts: true, actionsMayCreatePulls: true, archived: false, ...settings },
    ...{
      url,
      token,
      cloneUrl: `${url}/${repository}.git`,
      pulls: [],
      comments: [],
      requests: [],
      failures: [],
    },
    env: { GITHUB_API_URL: url, GITHUB_SERVER_URL: url, GITHUB_REPOSITORY: repository, GITHUB_TOKEN: token },
    addPull({ head, base, ...fields }) {
      const number = github.pulls.length + 1;
      const pull = {
        ...{ number, html_url: `${url}/${repository}/pull/${number}`, state: 'open', merged_at: null },
        ...{ title: head, body: null, draft: false, user: { login: 'person', type: 'User' } },
        ...{ head: { ref: head, label: `${owner}:${head}` }, base: { ref: base }, ...fields },
      };
      github.pulls.push(pull);
      return pull;
    },
    addComment(number, body, user = { login: 'person', type: 'User' }) {
      const id = github.comments.length + 1;
      const html_url = `${url}/${repository}/pull/${number}#issuecomment-${id}`;
      github.comments.push({ id, number, body, user, html_url });
      return github.comments.at(-1);
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };

  /** An open pull request follows its branch. */
  async function followBranches() {
    for (const pull of github.pulls.filter(({ state }) => state === 'open'))
      pull.head.sha = (await tipOf(pull.head.ref)) ?? pull.head.sha;
  }

  const checkPage = ({ title, body }) =>
    tooLong('Issue', 'title', title, TITLE_CHARACTERS) || tooLong('Issue', 'body', body, BODY_CHARACTERS);
  const checkComment = (body) =>
    body?.trim()
      ? tooLong('IssueComment', 'body', body, BODY_CHARACTERS)
      : invalid('IssueComment', { field: 'body', code: 'missing_field' });

  async function createPull(request) {
    const { title, body = null, base, draft = false } = request;
    const head = request.head?.replace(`${owner}:`, '');
    if (!github.actionsMayCreatePulls)
      return refusal(403, 'GitHub Actions is not permitted to create or approve pull requests.');
    if (!title) return invalid('PullRequest', { field: 'title', code: 'missing_field' });
    const sha = await tipOf(head);
    if (!sha) return invalid('PullRequest', { field: 'head', code: 'invalid' });
    if (!(await tipOf(base))) return invalid('PullRequest', { field: 'base', code: 'invalid' });
    if (draft && !github.drafts)
      return refusal(422, 'Draft pull requests are not supported in this repository.');
    if (
      github.pulls.some((pull) => pull.state === 'open' && pull.head.ref === head && pull.base.ref === base)
    )
      return invalid('PullRequest', { message: `A pull request already exists for ${owner}:${head}.` });
    if (!(await ask('rev-list', '-n1', `refs/heads/${base}..${sha}`)))
      return invalid('PullRequest', { message: `No commits between ${base} and ${head}` });
    if (checkPage(request)) return checkPage(request);
    const pull = github.addPull({ head, base, title, body, draft, user: BOT });
    pull.head.sha = sha;
    return { status: 201, data: pull };
  }

  async function listPulls(address) {
    const { state = 'open', head, base } = Object.fromEntries(address.searchParams);
    const found = github.pulls.filter(
      (pull) =>
        (state === 'all' || pull.state === state) &&
        // A filter that lacks the owner is ignored.
        (!head?.includes(':') || pull.head.label === head) &&
        (!base || pull.base.ref === base),
    );
    return pageOf(found.reverse(), address);
  }

  async function route(method, address, request) {
    const prefix = `/repos/${repository}`;
    if (!`${address.pathname}/`.toLowerCase().startsWith(`${prefix}/`.toLowerCase())) return undefined;
    const path = address.pathname.slice(prefix.length);
    const id = Number(/\d+/.exec(path));
    const pull = github.pulls.find(({ number }) => number === id);
    const comment = github.comments.find((one) => one.id === id);
    const change = (item, fields) => {
      for (const field of fields) item[field] = request[field] ?? item[field];
      return { status: 200, data: item };
    };
    switch (`${method} ${path.replace(/\d+/, 'N')}`) {
      case 'GET ': {
        const default_branch = await ask('symbolic-ref', '--short', 'HEAD');
        const data = { name, full_name: repository, owner: { login: owner }, archived: github.archived };
        return { status: 200, data: { ...data, default_branch } };
      }
      case 'GET /pulls':
        return listPulls(address);
      case 'POST /pulls':
        return createPull(request);
      case 'PATCH /pulls/N':
        return pull && (checkPage(request) || change(pull, ['title', 'body', 'state']));
      case 'GET /issues/N/comments':
        return (
          pull &&
          pageOf(
            github.comments.filter(({ number }) => number === id),
            address,
          )
        );
      case 'POST /issues/N/comments':
        return (
          pull &&
          (checkComment(request.body) || { status: 201, data: github.addComment(id, request.body, BOT) })
        );
      // As on GitHub, a token that may write may edit anyone's comment.
      case 'PATCH /issues/comments/N':
        return comment && (checkComment(request.body) || change(comment, ['body']));
    }
  }

  async function serveGit({ method, headers }, address, input) {
    const plain = (status, bytes, more) => ({
      status,
      bytes,
      headers: { 'content-type': 'text/plain', ...more },
    });
    const secret = Buffer.from(headers.authorization?.replace(/^basic /i, '') ?? '', 'base64').toString();
    if (secret.split(':')[1] !== token)
      return plain(401, 'Invalid username or token.', { 'www-authenticate': 'Basic realm="GitHub"' });
    if (github.readOnly && address.href.includes('git-receive-pack'))
      return plain(403, `Permission to ${repository}.git denied to ${BOT.login}.`);
    const env = {
      ...{
        GIT_PROJECT_ROOT: remote,
        GIT_HTTP_EXPORT_ALL: '1',
        REMOTE_USER: BOT.login,
        REQUEST_METHOD: method,
      },
      PATH_INFO: address.pathname.slice(`/${repository}.git`.length),
      QUERY_STRING: address.search.slice(1),
      CONTENT_TYPE: headers['content-type'],
      HTTP_CONTENT_ENCODING: headers['content-encoding'],
      GIT_PROTOCOL: headers['git-protocol'],
    };
    const out = await git(remote, ['http-backend'], { input, env });
    await followBranches();
    const end = out.indexOf('\r\n\r\n');
    const rows = out.toString('utf8', 0, end).toLowerCase().split('\r\n');
    const { status = '200', ...sent } = Object.fromEntries(rows.map((row) => row.split(': ')));
    return { status: parseInt(status), headers: sent, bytes: out.subarray(end + 4) };
  }

  async function answer(incoming) {
    const { method, headers } = incoming;
    const address = new URL(incoming.url, url);
    const bytes = await buffer(incoming);
    const record = { method, path: address.pathname, headers };
    github.requests.push(record);
    if (address.pathname.startsWith(`/${repository}.git/`)) {
      const isDoubled = incoming.headersDistinct.authorization?.length > 1;
      return isDoubled
        ? refusal(400, 'Duplicate header: "Authorization"')
        : serveGit(incoming, address, bytes);
    }
    try {
      record.body = bytes.length > 0 ? JSON.parse(bytes) : undefined;
    } catch {
      return refusal(400, 'Problems parsing JSON');
    }
    if (!headers['user-agent']) return refusal(403, 'Please make sure your request has a User-Agent header');
    if (headers.authorization?.replace(/^(token|bearer) /i, '') !== token)
      return refusal(401, 'Bad credentials');
    if (github.failures.length > 0) return github.failures.shift();
    if (address.pathname === '/graphql' && /viewer\s*{\s*login\s*}/.test(record.body?.query))
      return { status: 200, data: { data: { viewer: { login: BOT.login } } } };
    if (address.pathname === '/user' || (github.readOnly && method !== 'GET'))
      return refusal(403, 'Resource not accessible by integration');
    await followBranches();
    return (await route(method, address, record.body ?? {})) ?? refusal(404, 'Not Found');
  }

  return github;
}
