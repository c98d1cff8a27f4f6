// Breakpoints in the gutter, and values over names. The page decides what they are.
import { syntaxTree } from '@codemirror/language';
import { RangeSet, StateEffect, StateField } from '@codemirror/state';
import { GutterMarker, gutterLineClass, hoverTooltip, keymap, lineNumbers } from '@codemirror/view';

/** @typedef {import('@codemirror/view').EditorView} EditorView */

const marker = new (class extends GutterMarker {
  /** @override */
  elementClass = 'breakpoint';
})();
/** @type {import('@codemirror/state').StateEffectType<RangeSet<GutterMarker>>} */
const setBreakpoints = StateEffect.define();
/** @type {StateField<RangeSet<GutterMarker>>} */
const breakpoints = StateField.define({
  create: () => RangeSet.empty,
  update: (shown, change) => change.effects.find((effect) => effect.is(setBreakpoints))?.value ?? shown.map(change.changes),
  provide: (field) => gutterLineClass.from(field),
});

/** @param {EditorView} view @param {Iterable<number>} lines */
export function showBreakpoints(view, lines) {
  const { doc } = view.state;
  const ranges = [...lines].filter((line) => line >= 1 && line <= doc.lines).map((line) => marker.range(doc.line(line).from));
  view.dispatch({ effects: setBreakpoints.of(RangeSet.of(ranges, true)) });
}

/**
 * @param {(line: number) => void} onToggle
 * @param {(name: string) => string[]} textsOf A title, and then the cells of a table of two columns.
 */
export function debugging(onToggle, textsOf) {
  const toggle = (/** @type {EditorView} */ view, /** @type {number} */ position) => {
    onToggle(view.state.doc.lineAt(position).number);
    return true;
  };
  const values = hoverTooltip(({ state }, position) => {
    const word = state.wordAt(position);
    const isCode = word && !/comment|string/i.test(syntaxTree(state).resolveInner(word.from, 1).name);
    const isMember = word && /(\.|->)$/.test(state.sliceDoc(Math.max(0, word.from - 2), word.from));
    const texts = isCode && !isMember ? textsOf(state.sliceDoc(word.from, word.to)) : [];
    return word && texts.length ? { pos: word.from, end: word.to, create: () => ({ dom: table(texts) }) } : null;
  }, { hideOnChange: true });
  return [
    lineNumbers({ domEventHandlers: { click: (view, line) => toggle(view, line.from) } }),
    keymap.of([{ key: 'F9', run: (view) => toggle(view, view.state.selection.main.head) }]),
    breakpoints,
    values,
  ];
}

/** @param {string[]} texts */
function table(texts) {
  const dom = Object.assign(document.createElement('div'), { className: 'values' });
  dom.append(...texts.map((textContent) => Object.assign(document.createElement('span'), { textContent })));
  return dom;
}
