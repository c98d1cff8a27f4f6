import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['dist/', 'target/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['www/**'], languageOptions: { globals: { ...globals.browser, ...globals.worker, ...globals.serviceworker } } },
  // Tests and tools also hold functions that they send to the page.
  { files: ['tests/**', 'tools/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
