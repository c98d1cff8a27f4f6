// Turns a figure into a file that slide programs can show: no style sheet, no variables, no animation.
const XML = 'http://www.w3.org/XML/1998/namespace';
const PAINT = ['fill', 'fill-opacity', 'stroke', 'stroke-width', 'stroke-opacity', 'stroke-dasharray', 'stroke-linecap', 'stroke-linejoin'];
const TYPE = ['fill', 'font-family', 'font-weight', 'text-anchor'];
const PNG_SCALE = 3;

/** The figure's slide, which has the picture's title and explanation too. @param {HTMLElement} figure */
export function asSvg(figure) {
  const slide = /** @type {SVGSVGElement} */ (figure.querySelector('.slide > svg'));
  const file = /** @type {SVGSVGElement} */ (slide.cloneNode(true));
  const copies = file.querySelectorAll('*');
  slide.querySelectorAll('*').forEach((shape, index) => paint(copies[index], shape));
  for (const ghost of file.querySelectorAll('.ghost')) ghost.remove();
  // The slide's text is fit for XML, but a label for screen readers need not be.
  file.removeAttribute('aria-label');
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
  const properties = { g: [], text: TYPE, tspan: TYPE }[shape.localName] ?? PAINT;
  copy.removeAttribute('style');
  if (shape.localName === 'text') copy.setAttributeNS(XML, 'xml:space', 'preserve');
  for (const property of properties) copy.setAttribute(property, style.getPropertyValue(property));
}
