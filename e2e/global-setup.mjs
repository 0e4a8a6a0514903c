import { rmSync } from 'node:fs';
import { installPacked, SHOP } from '../tools/scratch.mjs';

export default function setup(project) {
  const installed = installPacked(SHOP);
  project.provide('installed', installed);
  return () => rmSync(installed, { recursive: true, force: true });
}
