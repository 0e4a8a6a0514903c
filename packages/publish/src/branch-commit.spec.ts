import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { publish } from './publish';
import type { PublishOptions } from './published';
import { APP, CART, invite, menu, pay, SHARED, TempProject, USERS } from './temp-project';

const run = ({ root }: TempProject, options: Partial<PublishOptions> = {}) =>
  publish({ root, mode: 'commit', env: {}, say() {}, ...options });

test('commits the repairs alone, leaves other work as it is, and pushes only when asked', async () => {
  const project = TempProject.create({}, 'web app');
  const before = project.onRemote('rev-parse', 'main');
  await project.fix('shop', [pay, menu], { apply: false });
  project.write({ [CART]: `// staged\n${project.read(CART)}`, [USERS]: 'staged();\n' });
  project.git('add', '.');
  project.write({ [CART]: `${project.read(CART)}// unstaged\n`, [APP]: 'unstaged();\n' });
  const working = project.read(CART);

  const { outcome, commit } = await run(project);
  expect([outcome, project.git('rev-parse', 'main')]).toEqual(['committed', commit]);
  expect(project.git('show', '-U0', '--format=').match(/^\+[^+].*/gm)).toEqual([
    "+open('Navigation');",
    "+click('Pay now');",
  ]);
  expect(project.git('diff', '--cached', '-U0').match(/^\+[^+].*/gm)).toEqual(['+staged();', '+// staged']);
  expect([project.read(CART), project.read(APP)]).toEqual([working, 'unstaged();\n']);
  expect(project.read(SHARED)).toContain('Navigation');
  expect(project.onRemote('rev-parse', 'main')).toBe(before);

  expect(await run(project, { push: true })).toMatchObject({ outcome: 'pushed', commit });
  expect(project.onRemote('rev-parse', 'main').trim()).toBe(commit);
});

test('keeps line ends, a BOM and the mode, in a worktree with autocrlf', async () => {
  const main = TempProject.create({
    [CART]: "\uFEFF// é\n\nclick('Pay');\n",
    [USERS]: "a\r\nclick('Invite');\r\n",
  });
  chmodSync(join(main.root, CART), 0o755);
  main.commit({});
  main.git('config', 'core.autocrlf', 'true');
  const project = new TempProject(`${main.top}-tree`, main.remote, '.');
  main.git('worktree', 'add', '-b', 'side', project.top);
  await project.fix('shop', [{ id: 'pay', swap: [CART, "'Pay');\r\n", "'Pay now');\r\nwait();\r\n"] }]);
  await project.fix('admin', [invite]);
  expect((await run(project)).heldBack).toEqual([]);
  const blob = (file: string) => main.onRemote('--git-dir', join(main.top, '.git'), 'show', `side:${file}`);
  expect(blob(CART)).toBe("\uFEFF// é\n\nclick('Pay now');\nwait();\n");
  expect(blob(USERS)).toBe("a\r\nclick('Add user');\r\n");
  expect(project.git('ls-tree', 'side', CART)).toMatch(/^100755/);
  expect(project.git('status', '--porcelain')).toBe('');
});

test("a detached checkout pushes to its CI build's branch", async () => {
  const project = TempProject.create();
  project.git('checkout', '--detach');
  await project.fix('shop', [pay]);
  await expect(run(project, { push: true })).rejects.toThrow('HEAD is detached.');
  const { commit } = await run(project, {
    push: true,
    env: { GITLAB_CI: 'true', CI_COMMIT_REF_NAME: 'main' },
  });
  expect(project.onRemote('rev-parse', 'main').trim()).toBe(commit);
});

test("pushes neither the user's commits nor over the remote's", async () => {
  const project = TempProject.create();
  const unpushed = project.commit({ [APP]: 'private();\n' });
  await project.fix('shop', [pay], { apply: false });
  await expect(run(project, { push: true })).rejects.toThrow('HEAD has commits that origin/main lacks.');
  expect(project.git('rev-parse', 'HEAD')).toBe(unpushed);

  const newer = project.commit({ [APP]: 'newer();\n' });
  project.git('push', 'origin', 'main');
  project.git('reset', '--hard', unpushed);
  rmSync(join(project.root, '.stably/repairs.patch'));
  await expect(run(project, { push: true })).rejects.toThrow('origin/main has moved on.');
  expect(project.onRemote('rev-parse', 'main').trim()).toBe(newer);
  expect(project.read('.stably/repairs.patch')).toContain("+click('Pay now');");
});
