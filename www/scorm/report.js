// The script of a SCORM 1.2 package: shows the lab, and passes the best score on to the course site.

/** @typedef {Record<string, (name: string, value?: string) => string>} Api */

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector('iframe'));
const address = new URL(frame.dataset.address ?? '');
const api = findApi(window) ?? findApi(window.top?.opener);

api?.LMSInitialize('');
if (frame.dataset.exercise !== 'true') setStatus('completed');
else if (api?.LMSGetValue('cmi.core.lesson_status') !== 'passed') setStatus('incomplete');

addEventListener('message', ({ source, origin, data }) => {
  if (!api || source !== frame.contentWindow || origin !== address.origin || data?.type !== 'mpilab:marked') return;
  const best = Math.max(data.score, Number(api.LMSGetValue('cmi.core.score.raw')) || 0);
  for (const [name, value] of Object.entries({ min: 0, max: 100, raw: best })) api.LMSSetValue(`cmi.core.score.${name}`, String(value));
  setStatus(best === 100 ? 'passed' : 'incomplete');
});
addEventListener('pagehide', () => api?.LMSFinish(''), { once: true });

address.searchParams.set('origin', window.origin);
frame.src = address.href;

/** @param {string} status */
function setStatus(status) {
  api?.LMSSetValue('cmi.core.lesson_status', status);
  api?.LMSCommit('');
}

/** @param {any} start A window. @returns {Api | undefined} */
function findApi(start) {
  try {
    return start && (start.API ?? (start.parent === start ? undefined : findApi(start.parent)));
  } catch {
    // A window of another site cannot hold the API.
    return undefined;
  }
}
