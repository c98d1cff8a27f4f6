// Colours C, C++ and Python. The stream modes do that at a fraction of the full grammars' download.
import { StreamLanguage, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { c, cpp } from '@codemirror/legacy-modes/mode/clike';
import { python } from '@codemirror/legacy-modes/mode/python';
import { Decoration, MatchDecorator, ViewPlugin } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';

const mpiNames = new MatchDecorator({ regexp: /\bMPI[_.]\w+/g, decoration: Decoration.mark({ class: 'tok-mpi' }) });
const mpiHighlighter = ViewPlugin.define(
  (view) => ({
    decorations: mpiNames.createDeco(view),
    /** @param {import('@codemirror/view').ViewUpdate} update */
    update(update) {
      this.decorations = mpiNames.updateDeco(update, this.decorations);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
const colours = [syntaxHighlighting(classHighlighter), mpiHighlighter];

/** @type {Record<string, import('@codemirror/state').Extension>} */
const LANGUAGES = {
  c: [StreamLanguage.define(c), colours],
  cpp: [StreamLanguage.define(cpp), colours],
  python: [StreamLanguage.define(python), indentUnit.of('    '), colours],
};

/** @param {string} language */
export const syntax = (language) => LANGUAGES[language] ?? [];
