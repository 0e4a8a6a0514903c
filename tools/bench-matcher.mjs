// Scores the shipped element matcher on labelled pairs. See docs/matcher-benchmark.md.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { load } from './load.mjs';

const words = z.array(z.string()).nullish();
const text = z.string().nullish();
const elementSchema = z.object({
  tag: z.string(),
  xpath: z.string(),
  location: z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() }),
  id: text,
  name: text,
  alt: text,
  href: text,
  classList: words,
  visibleText: words,
  neighborText: words,
});
const siteSchema = z
  .object({
    site: z.string(),
    candidates: z.array(elementSchema),
    pairs: z.array(z.object({ old: elementSchema, answer: z.int().nonnegative() })),
  })
  .refine(
    ({ candidates, pairs }) => pairs.every(({ answer }) => answer < candidates.length),
    'An answer is not an index of candidates',
  );

function readSites(file) {
  const bytes = readFileSync(file);
  const isZipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const lines = new TextDecoder().decode(isZipped ? gunzipSync(bytes) : bytes).split('\n');
  const sites = lines.flatMap((line, index) => {
    try {
      return line.trim() ? [siteSchema.parse(JSON.parse(line))] : [];
    } catch (error) {
      const cause = error.issues ? z.prettifyError({ issues: error.issues.slice(0, 3) }) : error.message;
      throw new Error(`line ${index + 1} is not a JSON {site, candidates, pairs} record:\n${cause}`);
    }
  });
  if (!sites.some(({ pairs }) => pairs.length > 0)) throw new Error('it has no pairs');
  return sites;
}

function toFingerprint(element, roleOf) {
  const tag = element.tag.toLowerCase();
  const { id, name, alt, href, classList, location: box } = element;
  const given = { id, name, alt, href: href?.split('?')[0], class: classList?.join(' ') };
  const attributes = Object.fromEntries(Object.entries(given).filter(([, value]) => value));
  const text = (element.visibleText ?? []).join(' ').trim();
  return {
    tag,
    role: roleOf({ tag, attributes }) ?? '',
    name: alt || text,
    label: '',
    text,
    attributes,
    neighbours: element.neighborText ?? [],
    row: '',
    path: element.xpath,
    box,
    visible: box.width > 0 && box.height > 0,
  };
}

// Kept apart from the matcher's idea of a family, so that tuning the matcher cannot move the goal.
function isOwnWrapperOrChild(a, b) {
  if (!a.path.startsWith(`${b.path}/`) && !b.path.startsWith(`${a.path}/`)) return false;
  const span = (start, size) =>
    Math.min(a.box[start] + a.box[size], b.box[start] + b.box[size]) - Math.max(a.box[start], b.box[start]);
  const shared = Math.max(0, span('x', 'width')) * Math.max(0, span('y', 'height'));
  const union = a.box.width * a.box.height + b.box.width * b.box.height - shared;
  return (a.text !== '' && a.text === b.text) || shared / union >= 0.7;
}

function score(sites, { matchElement, roleOf }) {
  const counts = { pairs: 0, top1: 0, acceptedRight: 0, acceptedWrong: 0, acceptedWhenRemoved: 0 };
  const show = (element) =>
    element ? `<${element.tag}> ${JSON.stringify(element.text.slice(0, 40))}` : 'nothing';
  for (const { site, pairs, candidates: recorded } of sites) {
    const candidates = recorded.map((element) => toFingerprint(element, roleOf));
    const olds = pairs.map(({ old }) => toFingerprint(old, roleOf));
    for (const [index, old] of olds.entries()) {
      const answer = candidates[pairs[index].answer];
      const isRight = (element) => element === answer || isOwnWrapperOrChild(element, answer);
      const peers = olds.filter((peer) => peer !== old);
      const rest = candidates.filter((element) => !isRight(element));
      const match = matchElement(old, candidates, peers);
      const removed = matchElement(old, rest, peers);
      const best = candidates[match.best?.index];
      const found = best !== undefined && isRight(best);
      counts.pairs++;
      counts.top1 += Number(found);
      counts[found ? 'acceptedRight' : 'acceptedWrong'] += Number(match.accepted);
      counts.acceptedWhenRemoved += Number(removed.accepted);
      const subject = `${site}: ${show(old)}`;
      if (!found)
        console.log(
          `${subject} is ${show(answer)}, but ${match.accepted ? 'accepted' : 'ranked first'} ${show(best)}`,
        );
      if (removed.accepted)
        console.log(`${subject} was removed, but accepted ${show(rest[removed.best.index])}`);
    }
  }
  return counts;
}

const [file, ...extra] = process.argv.slice(2);
if (!file || extra.length > 0) {
  console.error('Usage: npm run bench:matcher -- <pairs.jsonl or pairs.jsonl.gz>');
  process.exit(2);
}
let sites;
try {
  // npm runs scripts from the package's root, wherever the command was typed.
  sites = readSites(resolve(process.env.INIT_CWD ?? '.', file));
} catch (error) {
  console.error(`Cannot read ${file}: ${error.message}`);
  process.exit(1);
}
console.log(JSON.stringify(score(sites, load('matcher/src/index.ts'))));
