// Browser calls for src/ui/browser.rs that are a line here and a page of bindings in Rust.
import { asPng, asSvg } from './page/export.js';

export * from './page/class.js';
export * from './page/classroom.js';

const THEME = 'mpilab/v1/theme';
const { dataset } = document.documentElement;
try {
  if (localStorage[THEME]) dataset.theme = localStorage[THEME];
} catch {
  // Blocked storage leaves the system's theme.
}

let isMouseDown = false;
for (const name of ['mousedown', 'mouseup']) addEventListener(name, () => (isMouseDown = name === 'mousedown'), true);

/** @param {() => void} then */
export function afterAnyClick(then) {
  if (isMouseDown) addEventListener('mouseup', () => setTimeout(then), { once: true });
  else then();
}

export function toggleTheme() {
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
  try {
    localStorage[THEME] = dataset.theme;
  } catch {
    // It then lasts as long as the page.
  }
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {HTMLElement} figure @param {string} name @param {'svg' | 'png'} format */
export async function savePicture(figure, name, format) {
  const svg = asSvg(figure);
  download(`${name}.${format}`, format === 'svg' ? svg : await asPng(svg));
}

/** @param {Element} element @param {(width: number) => void} onWidth */
export function watchWidth(element, onWidth) {
  const measure = () => onWidth(element.clientWidth);
  // Drawing changes the element's height, which an observer may not do in the same frame.
  let frame = 0;
  const observer = new ResizeObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(measure);
  });
  observer.observe(element);
  measure();
  return () => {
    cancelAnimationFrame(frame);
    observer.disconnect();
  };
}

/** @param {Element} drawing */
export function revealSelection(drawing) {
  drawing.querySelector('.selected, .round > .band')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}
