// Gives a group of tests one open lab.
import { after, before } from 'node:test';
import { openLab } from '../../tools/browser.mjs';

/** BROWSERS=chromium leaves Firefox out. */
export const BROWSERS = process.env.BROWSERS?.split(',') ?? ['chromium', 'firefox'];
export const TRANSPORTS = ['shared-memory', 'post-message'];

/** Call it inside `describe`. The result is filled in before the group's first test, and closed after its last. */
export function useLab(options) {
  const lab = {};
  before(async () => Object.assign(lab, await openLab(options)));
  after(() => lab.close?.());
  return lab;
}
