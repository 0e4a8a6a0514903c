// Runs the product on one case. Plain Playwright and the files on disk give the verdict; the report gives only the category.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { Scratch } from '../scratch.mjs';
import { installed } from './install.mjs';
import { applyEdits, writeCase } from './stage.mjs';

/** For each run of `fix`, with `--model`. */
const BUDGET_USD = 2;
const GIVE_UP_MS = 180_000;

const HISTORIES = {
  uncommitted() {},
  committed: (workspace) => workspace.commit('Update the app'),
  branch(workspace) {
    workspace.git('switch', '-q', '-c', 'feature');
    workspace.commit('Update the app');
  },
  buried(workspace, app) {
    workspace.commit('Update the app');
    workspace.write('README.md', `# ${app}\n`);
    workspace.commit('Add a readme');
    workspace.replace(
      `apps/${app}/index.html`,
      '</head>',
      '  <meta name="theme-color" content="teal" />\n  </head>',
    );
    workspace.commit('Set a theme colour');
    workspace.write(`apps/${app}/public/robots.txt`, 'User-agent: *\n');
    workspace.commit('Add robots.txt');
  },
};

function programs(workspace, app, log) {
  async function run(program, ...args) {
    // Nx's plugin workers would cost more than the tests do.
    const { child, done } = workspace.start(program, args, { env: { NX_ISOLATE_PLUGINS: 'false' } });
    const timer = setTimeout(
      () => process.kill(-child.pid),
      GIVE_UP_MS * (workspace.env.ANTHROPIC_API_KEY ? 5 : 1),
    );
    const { code, output } = await done;
    clearTimeout(timer);
    log.push(`$ ${program} ${args.join(' ')}\n${output}\nexit ${code}\n`);
    return { code, output };
  }
  const contents = () => new Map(workspace.files().map((file) => [file, workspace.read(file)]));

  return {
    async fix() {
      const before = contents();
      const { code } = await run('nx', 'run', `${app}-e2e:fix`, `--maxBudgetUsd=${BUDGET_USD}`);
      const edited = [...contents()]
        .filter(([file, text]) => before.get(file) !== text)
        .map(([file]) => file);
      return { succeeded: code === 0, edited };
    },
    /** A suite that cannot start is neither green nor red. */
    async suite() {
      const { code, output } = await run('playwright', 'test', '-c', `apps/${app}-e2e`, '--reporter=line');
      if (code === 0) return 'green';
      return /^ +\d+ failed$/m.test(output) ? 'red' : 'crashed';
    },
  };
}

async function verdictOn(benchCase, workspace, { fix, suite }) {
  const { kind, app, greenRun, change, history, plant } = benchCase;
  if (greenRun) {
    const { succeeded, edited } = await fix();
    if (edited.length > 0) return 'edited';
    if (!succeeded) throw new Error('fix failed before the change');
  }
  applyEdits(workspace.root, change);
  HISTORIES[history](workspace, app);

  const { succeeded, edited } = await fix();
  if (kind === 'green') {
    if (edited.length > 0) return 'edited';
    return succeeded ? 'untouched' : 'false-alarm';
  }
  if (kind === 'bug')
    return succeeded || (edited.length > 0 && (await suite()) === 'green') ? 'hidden' : 'caught';

  const onlyTestsEdited = edited.length > 0 && edited.every((file) => file.includes('e2e'));
  if (!onlyTestsEdited || (await suite()) !== 'green') return 'unrepaired';
  applyEdits(workspace.root, plant);
  const planted = await suite();
  if (planted === 'crashed') throw new Error('The planted bug stops the suite from starting');
  return planted === 'red' ? 'repaired' : 'hidden';
}

/** A bug may come with a rename, which is rightly an issue of its own. */
function isRightCategory({ kind, categories }, reported) {
  const accepted = (category) => categories.includes(category);
  return kind === 'bug' ? reported.some(accepted) : reported.length > 0 && reported.every(accepted);
}

export async function judge(benchCase, template, { keep, model }) {
  const workspace = await Scratch.create(template, installed);
  if (model) {
    const { ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL } = process.env;
    Object.assign(workspace.env, { ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL });
  }
  const log = [];
  try {
    cpSync(join(template, '.gitignore'), workspace.path('.gitignore'));
    await writeCase(workspace.root, benchCase);
    workspace.commit('Add tests');
    const verdict = await verdictOn(benchCase, workspace, programs(workspace, benchCase.app, log)).catch(
      (error) => {
        log.push(error.stack);
        return 'error';
      },
    );
    const report = workspace.report(`${benchCase.app}-e2e`);
    const reported = [...new Set(report?.issues.map((issue) => issue.category))];
    log.push(`$ git diff main\n${workspace.git('diff', 'main')}`);
    return {
      verdict,
      reported,
      costUsd: (report?.issues ?? []).reduce((sum, issue) => sum + (issue.model?.costUsd ?? 0), 0),
      rightCategory: benchCase.kind === 'green' ? undefined : isRightCategory(benchCase, reported),
      report,
      log: log.join('\n'),
      kept: keep ? workspace.root : undefined,
    };
  } finally {
    if (!keep) workspace.remove();
  }
}
