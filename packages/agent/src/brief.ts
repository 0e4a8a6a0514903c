import type { ContentBlockParam } from '@anthropic-ai/sdk/resources/messages';
import type { Brief } from '@stably/contracts';
import { cut, fence, oneLine, plain, type Redact } from './fence';

const SECTION_BYTES = 30_000;
const BRIEF_BYTES = 80_000;
/** The API's limit for one image, in base64. */
const SCREENSHOT_LENGTH = 5_000_000;

export interface Section {
  title: string;
  text: string;
}

/** The sections as they are sent. Short ones stay whole, and long ones share what is left. */
export function sectionsOf(brief: Brief, redact: Redact): Section[] {
  const sections = Object.entries(brief.sections)
    .map(([title, text]) => ({ title: oneLine(title, redact), text: plain(redact(text)) }))
    .filter(({ text }) => text.trim());
  const size = ({ text }: Section): number => Buffer.byteLength(text);
  let left = BRIEF_BYTES;
  for (const [index, section] of sections.toSorted((a, b) => size(a) - size(b)).entries()) {
    const share = Math.min(size(section), SECTION_BYTES, Math.floor(left / (sections.length - index)));
    section.text = cut(section.text, share);
    left -= share;
  }
  return sections;
}

export function present(
  sections: Section[],
  screenshot: string | undefined,
  task: string,
): ContentBlockParam[] {
  const text = [...sections.map(({ title, text }) => fence(title, text)), task].join('\n\n');
  const blocks: ContentBlockParam[] = [{ type: 'text', text }];
  if (screenshot && screenshot.length <= SCREENSHOT_LENGTH) {
    blocks.unshift({ type: 'image', source: { type: 'base64', media_type: 'image/jpeg', data: screenshot } });
  }
  return blocks;
}
