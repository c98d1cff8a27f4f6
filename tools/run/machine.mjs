// The cluster and the threads of `./x run`. The lab judges their values.

/** An option comes before a header of the source. @param {{ cluster?: string, threads?: string }} options @param {string} source */
export function machineOf(options, source) {
  const opening = /^(?:(?:\/\/|#[ !]).*\r?\n|\s*\n)*/.exec(source)?.[0] ?? '';
  // Any other comment that starts with these words is only a comment.
  const cluster = options.cluster ?? /^(?:\/\/|#) cluster: (\{.*\}|default|ethernet|supercomputer|classroom)\s*$/m.exec(opening)?.[1];
  const threads = options.threads ?? /^(?:\/\/|#) threads: (\d+)\s*$/m.exec(opening)?.[1];
  return {
    ...(cluster !== undefined && cluster !== 'none' && { cluster: cluster.trimStart().startsWith('{') ? figures(cluster) : cluster }),
    ...(threads !== undefined && { threads: Number(threads) || 0 }),
  };
}

/** @param {string} json @returns {object} */
function figures(json) {
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw new Error(`the cluster's figures must be JSON, such as {"latencyUs": 50}, not ${json}`, { cause });
  }
}
