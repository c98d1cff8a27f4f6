// Browser calls for src/ui/browser.rs that are a line here and a page of bindings in Rust.
import { asPng, asSvg } from './page/export.js';

export * from './page/classroom.js';

export function toggleTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  dataset.theme = isDark ? 'light' : 'dark';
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
