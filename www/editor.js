// CodeMirror for src/ui/components/editor.rs, which decides all that it shows.
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Annotation, Compartment, EditorState, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap } from '@codemirror/view';
import { debugging, showBreakpoints } from './editor/debugging.js';
import { syntax } from './editor/syntax.js';

/** @typedef {'error' | 'warning' | 'note'} Severity */
/** @typedef {import('@codemirror/view').DecorationSet} DecorationSet */

/** Marks a change that came from the page, which need not be told of it. */
const fromPage = Annotation.define();
const perFile = new Compartment();
/** @type {import('@codemirror/state').StateEffectType<DecorationSet>} */
const setMarks = StateEffect.define();
const marks = StateField.define({
  create: () => Decoration.none,
  update: (shown, change) => change.effects.find((effect) => effect.is(setMarks))?.value ?? shown.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  /** Each file's text, cursor and undo history. @type {Map<number, EditorState>} */
  #files = new Map();
  #id = -1;
  /** Edits that the page has been told of, and has not handed back yet. @type {import('@codemirror/state').Text[]} */
  #unanswered = [];
  #view;
  #extensions;

  /**
   * @param {Element} parent @param {(id: number, text: string) => void} onEdit
   * @param {(id: number, line: number) => void} onToggle @param {(name: string) => string[]} textsOf
   */
  constructor(parent, onEdit, onToggle, textsOf) {
    this.#view = new EditorView({ parent });
    this.#extensions = [
      debugging((line) => onToggle(this.#id, line), textsOf),
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      marks,
      // The page handles Ctrl+Enter and dropped files; the editor must only leave them alone.
      keymap.of([{ key: 'Mod-Enter', run: () => true }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (!docChanged || transactions.some((change) => change.annotation(fromPage))) return;
        this.#unanswered.push(state.doc);
        onEdit(this.#id, state.doc.toString());
      }),
    ];
  }

  /** @param {number} id @param {string} source @param {string} language @param {string} label */
  open(id, source, language, label) {
    const view = this.#view;
    const text = view.state.toText(source);
    if (id !== this.#id) {
      this.#files.set(this.#id, view.state);
      this.#id = id;
      this.#unanswered = [];
      view.setState(this.#files.get(id) ?? EditorState.create({ doc: text, extensions: [this.#extensions, perFile.of([])] }));
    }
    // The page may draw late, and its echo of an earlier edit must not undo a later one.
    const echo = this.#unanswered.findLastIndex((edit) => edit.eq(text));
    this.#unanswered.splice(0, echo + 1);
    const changes = echo >= 0 || text.eq(view.state.doc) ? [] : { from: 0, to: view.state.doc.length, insert: text };
    const attributes = EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' });
    const effects = label === view.contentDOM.ariaLabel ? [] : perFile.reconfigure([syntax(language), attributes]);
    view.dispatch({ changes, effects, annotations: fromPage.of(true) });
  }

  /** @param {string} json */
  diagnose(json) {
    /** @type {{ line: number, severity: Severity, message: string }[]} */
    const wanted = JSON.parse(json);
    const diagnostics = wanted.flatMap(({ line, severity, message }) =>
      this.#lines(line, line).map(({ from, to, text }) => ({
        from: from + Math.max(0, text.search(/\S/)),
        to,
        severity: severity === 'note' ? /** @type {const} */ ('info') : severity,
        message,
      })),
    );
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** @param {string} json @param {boolean} shouldScroll To the first. */
  mark(json, shouldScroll) {
    /** @type {{ first: number, last: number, severity: Severity | null }[]} */
    const wanted = JSON.parse(json);
    const ranges = wanted.flatMap(({ first, last, severity }) =>
      this.#lines(first, last).map(({ from }) => Decoration.line({ class: severity ? `found ${severity}` : 'current-call' }).range(from)),
    );
    const first = ranges[0]?.from;
    this.#view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
    if (shouldScroll && first !== undefined) this.#reveal(first);
  }

  /** @param {Uint32Array} lines */
  showBreakpoints(lines) {
    showBreakpoints(this.#view, lines);
  }

  /** @param {number} from @param {number} to */
  takeFocus(from, to) {
    const { length } = this.#view.state.doc;
    this.#view.dispatch({ selection: { anchor: Math.min(from, length), head: Math.min(to, length) } });
    this.#view.focus();
    this.#reveal(to);
  }

  /** Scrolls only the editor: `scrollIntoView` would also move a course page that embeds the lab. @param {number} position */
  #reveal(position) {
    this.#view.requestMeasure({
      read: (view) => view.lineBlockAt(Math.min(position, view.state.doc.length)),
      write: ({ top, height }, { scrollDOM }) => {
        const isVisible = top >= scrollDOM.scrollTop && top + 3 * height <= scrollDOM.scrollTop + scrollDOM.clientHeight;
        if (!isVisible) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2 + height;
      },
    });
  }

  /** Those of the lines that exist. @param {number} first @param {number} last */
  #lines(first, last) {
    const { doc } = this.#view.state;
    const count = first < 1 ? 0 : Math.min(last, doc.lines) - first + 1;
    return Array.from({ length: count }, (_, offset) => doc.line(first + offset));
  }
}
