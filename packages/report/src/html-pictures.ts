import type { Evidence, Mark, Picture, ReportedIssue } from '@stably/contracts';
import { html, type Html } from './html';

export type FileUrl = (file: string) => string | undefined;
type Box = Omit<Mark, 'kind'>;

const CLOSE_UP = { width: 640, height: 220 };
const MARGIN = 5;

const MARKS: Record<Mark['kind'], string> = {
  element: 'The box is the element',
  successor: 'The box is the element that took its place',
  missing: 'The box is where the element used to be',
};
const SIDES = {
  failing: { name: 'Failing', moment: 'where the test stopped' },
  repaired: { name: 'Repaired', moment: 'where the passing test ended' },
};

function isInView({ width, height }: Picture, mark: Mark): boolean {
  return mark.x < width && mark.y < height && mark.x + mark.width > 0 && mark.y + mark.height > 0;
}

/** The part of a picture around its mark, large enough to read. A wide element is read from its start. */
function closeUp(picture: Picture, mark: Mark | undefined): Box {
  const scale = mark ? Math.max(1, (mark.height + 8 * MARGIN) / CLOSE_UP.height) : Infinity;
  const width = Math.min(CLOSE_UP.width * scale, picture.width);
  const height = Math.min(
    Math.max(CLOSE_UP.height, (width * CLOSE_UP.height) / CLOSE_UP.width),
    picture.height,
  );
  const around = (start: number, size: number, shown: number, whole: number): number => {
    // A mark at the picture's edge is drawn just beyond it.
    const least = start < 2 * MARGIN ? -2 * MARGIN : 0;
    return Math.round(
      Math.max(least, Math.min(start + size / 2 - shown / 2, start - 4 * MARGIN, whole - shown)),
    );
  };
  return {
    x: mark ? around(mark.x, mark.width, width, picture.width) : 0,
    y: mark ? around(mark.y, mark.height, height, picture.height) : 0,
    width: Math.round(width),
    height: Math.round(height),
  };
}

function figure(side: keyof typeof SIDES, picture: Picture, id: string, fileUrl: FileUrl): Html | undefined {
  const { name, moment } = SIDES[side];
  const caption = (legend: string): Html =>
    html`<figcaption><b>${name}</b> ${moment}. <span>${legend}</span></figcaption>`;
  if (!picture.file)
    return html`<figure class="${side}">
      ${caption('The page shows a secret, so no picture is kept.')}
    </figure>`;
  const url = fileUrl(picture.file);
  if (!url) return undefined;

  const mark = picture.mark && isInView(picture, picture.mark) ? picture.mark : undefined;
  const legend = mark ? `${MARKS[mark.kind]}.` : picture.mark ? 'The element is out of view.' : '';
  const { x, y, width, height } = closeUp(picture, mark);
  const outline = (kind: string): Html | undefined =>
    mark &&
    html`<rect
      class="${kind}"
      x="${mark.x - MARGIN}"
      y="${mark.y - MARGIN}"
      width="${mark.width + 2 * MARGIN}"
      height="${mark.height + 2 * MARGIN}"
      rx="${MARGIN}"
    />`;
  return html`<figure class="${side}">
    ${caption(legend)}
    <svg
      class="close-up"
      viewBox="${x} ${y} ${width} ${height}"
      role="img"
      aria-label="${name}: the page ${moment}"
    >
      <g id="${id}">
        <image href="${url}" width="${picture.width}" height="${picture.height}" />
        ${outline('halo')}${outline(`mark ${mark?.kind}`)}
      </g>
    </svg>
    <details>
      <summary>Whole picture</summary>
      <svg viewBox="0 0 ${picture.width} ${picture.height}" aria-hidden="true"><use href="#${id}" /></svg>
    </details>
  </figure>`;
}

/** An image that a screenshot test compared. */
function compared({ file, summary }: Evidence, fileUrl: FileUrl): Html | undefined {
  const url = file && fileUrl(file);
  if (!url) return undefined;
  return html`<figure>
    <figcaption>${summary}</figcaption>
    <img src="${url}" alt="${summary}" />
  </figure>`;
}

/** Those that are still there. `id` is unique in the page. */
export function figuresOf({ pictures, evidence }: ReportedIssue, id: string, fileUrl: FileUrl): Html[] {
  const images = evidence.flatMap((item) => (item.kind === 'image' && compared(item, fileUrl)) || []);
  if (images.length > 0) return images;
  return (['failing', 'repaired'] as const).flatMap((side) => {
    const picture = pictures?.[side];
    return (picture && figure(side, picture, `${id}-${side}`, fileUrl)) ?? [];
  });
}
