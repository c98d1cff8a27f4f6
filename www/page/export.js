// Turns a figure into a file that slide programs can show: no style sheet, no variables, no animation.
const SVG = 'http://www.w3.org/2000/svg';
const PAINT = ['fill', 'fill-opacity', 'stroke', 'stroke-width', 'stroke-opacity', 'stroke-dasharray', 'stroke-linecap', 'stroke-linejoin'];
const TYPE = ['fill', 'font-family', 'font-weight', 'text-anchor'];
const MARGIN = 20;
const CAPTION_HEIGHT = 56;
const PNG_SCALE = 3;

/** @param {HTMLElement} figure */
export function asSvg(figure) {
  const shown = /** @type {SVGSVGElement} */ (figure.querySelector('svg.picture'));
  const copy = /** @type {SVGSVGElement} */ (shown.cloneNode(true));
  const copies = copy.querySelectorAll('*');
  shown.querySelectorAll('*').forEach((shape, index) => paint(copies[index], shape));
  for (const ghost of copy.querySelectorAll('.ghost')) ghost.remove();

  const { width, height } = shown.viewBox.baseVal;
  const size = { width: width + 2 * MARGIN, height: height + 2 * MARGIN + CAPTION_HEIGHT };
  const file = create('svg', { ...size, viewBox: `0 0 ${size.width} ${size.height}` });
  file.append(create('rect', { ...size, fill: getComputedStyle(document.body).backgroundColor }));
  figure.querySelectorAll('figcaption > *').forEach((line, index) => {
    const { color: fill, fontFamily, fontWeight } = getComputedStyle(line);
    const font = { 'font-family': fontFamily, 'font-weight': fontWeight, 'font-size': index ? 12 : 18 };
    file.appendChild(create('text', { x: MARGIN, y: MARGIN + 14 + 22 * index, fill, ...font })).append(line.textContent ?? '');
  });
  file.appendChild(create('g', { transform: `translate(${MARGIN} ${MARGIN + CAPTION_HEIGHT})` })).append(...copy.children);
  return new XMLSerializer().serializeToString(file);
}

/** @param {string} svg */
export async function asPng(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** @param {Element} copy @param {Element} shape */
function paint(copy, shape) {
  const style = getComputedStyle(shape);
  const properties = { g: [], text: TYPE }[shape.localName] ?? PAINT;
  copy.removeAttribute('style');
  for (const property of properties) copy.setAttribute(property, style.getPropertyValue(property));
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function create(tag, attributes) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}
