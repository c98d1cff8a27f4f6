// The simulated cluster beside SimGrid's SMPI, on the same source and the same machine. Both have compiled it before.
import { setting } from '../build/cache.mjs';
import { inFolder } from '../native.mjs';
import { edited, inLab, medianOf, medianTime } from './measure.mjs';

/** @typedef {import('./measure.mjs').Lab} Lab */
/** @typedef {import('./measure.mjs').Row} Row */
/** @typedef {[work: string, ranks: number, args: string]} Work */

const CLUSTER = { coresPerNode: 32, latencyUs: 2, bandwidthGBs: 10, localLatencyUs: 0.3, localBandwidthGBs: 20 };
const NODES = 1024 / CLUSTER.coresPerNode;
// A message between two nodes crosses the link of each.
const PLATFORM = `<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="cluster" prefix="node" suffix="" radical="0-${NODES - 1}" speed="1Gf" core="${CLUSTER.coresPerNode}"
    bw="${CLUSTER.bandwidthGBs}GBps" lat="${CLUSTER.latencyUs / 2}us" sharing_policy="SPLITDUPLEX"
    loopback_bw="${CLUSTER.localBandwidthGBs}GBps" loopback_lat="${CLUSTER.localLatencyUs}us"/>
</platform>
`;
const HOSTS = Array.from({ length: NODES }, (_, node) => `node${node}:${CLUSTER.coresPerNode}\n`).join('');
/** Without the factors by which SMPI's usual model multiplies latency and bandwidth, and without acknowledgements. */
const PLAIN_MODEL = ['--cfg=network/model:CM02', '--cfg=network/crosstraffic:0'];
/** SMPI times computing on the host, which differs from run to run. */
const NO_COMPUTING = '--cfg=smpi/simulate-computation:no';

const SMPI_PATIENCE_S = 20;

/** @type {[...Work, target: number][]} */
const TIMED = [
  ['Stencil, 100 steps', 256, 'stencil 100', 0.25],
  ['Stencil, 25 steps', 1024, 'stencil 25', 0.25],
  ['Task farm, 10,000 tasks', 256, 'farm 10000', 0.5],
  ['Alltoall of 128 B, 10 times', 256, 'Alltoall 16 10', 0.5],
  ['Alltoall of 1 KiB', 256, 'Alltoall 128', 0.5],
];
/** @type {[...Work, sameAlgorithm?: string][]} */
const COMPARED = [
  ['Ping-pong of 8 B', 64, 'ping-pong 1'],
  ['Ping-pong of 1 MB', 64, 'ping-pong 125000'],
  ['Bcast of 8 B', 256, 'Bcast 1', 'bcast:binomial_tree'],
  ['Bcast of 1 MB', 64, 'Bcast 125000', 'bcast:scatter_rdb_allgather'],
  ['Allreduce of 8 B', 256, 'Allreduce 1', 'allreduce:rdb'],
  ['Allreduce of 1 MB', 64, 'Allreduce 125000', 'allreduce:rab_rdb'],
  ['Alltoall of 1 KiB', 64, 'Alltoall 128', 'alltoall:basic_linear'],
  ['Stencil, 20 steps', 256, 'stencil 20', 'allreduce:rdb'],
];

const files = edited('cluster.c');
const title = (/** @type {string} */ work, /** @type {number} */ ranks) => `${work}, ${ranks.toLocaleString('en')} ranks`;
const simulatedMs = (/** @type {string} */ printed) => 1000 * Number(printed.match(/^seconds (\S+)/m)?.[1]);

/** @param {Lab} lab @param {number} ranks @param {string} args @param {'check' | 'fast'} mode */
const onCluster = (lab, ranks, args, mode = 'fast') => inLab(lab, { files, ranks, args: args.match(/\S+/g) ?? [], mode, cluster: CLUSTER });

/** @template T @param {(run: (ranks: number, args: string, options?: string[], patienceS?: number) => string) => T} work */
const withSmpi = (work) =>
  inFolder({ ...files, 'cluster.xml': PLATFORM, hosts: HOSTS }, (run) => {
    run([setting('SMPICC'), '-O2', 'cluster.c', '-o', 'program']);
    const machine = ['-platform', 'cluster.xml', '-hostfile', 'hosts', '--cfg=smpi/host-speed:1Gf'];
    return work((ranks, args, options = [], patienceS) => {
      const command = [setting('SMPIRUN'), '-np', String(ranks), ...machine, ...options, './program', ...args.split(' ')];
      // `timeout` ends with 124 when it has stopped the command.
      return run(patienceS ? ['sh', '-c', `timeout -k 1 ${patienceS} "$@" || [ $? = 124 ]`, 'sh', ...command] : command);
    });
  });

/** Real time to the result. @param {Lab} lab @returns {AsyncGenerator<Row>} */
export async function* cluster(lab) {
  /** @param {number} ranks @param {string} args @param {'check' | 'fast'} [mode] */
  const timeInLab = async (ranks, args, mode) => {
    await onCluster(lab, ranks, args, mode);
    return medianOf(3, async () => (await onCluster(lab, ranks, args, mode)).time);
  };
  for (const [work, ranks, args, target] of TIMED) {
    const time = withSmpi((run) => medianTime(1, () => run(ranks, args, [], SMPI_PATIENCE_S)));
    const beside = { [time < SMPI_PATIENCE_S * 1000 ? 'SMPI' : 'SMPI, stopped after']: time };
    yield { work: title(work, ranks), lab: await timeInLab(ranks, args), beside, target };
  }
  for (const mode of /** @type {const} */ (['fast', 'check'])) {
    yield { work: `${title('Hello', 1024)}, ${mode} mode`, lab: await timeInLab(1024, '', mode), beside: { goal: 1000 }, target: 1 };
  }
}

/** The times that the two simulate. @param {Lab} lab @returns {AsyncGenerator<string>} */
export async function* clusterModel(lab) {
  const microseconds = (/** @type {string} */ printed) => `${Number((1000 * simulatedMs(printed)).toPrecision(3)).toLocaleString('en')} µs`;
  for (const [work, ranks, args, algorithm] of COMPARED) {
    const alike = algorithm ? [...PLAIN_MODEL, `--cfg=smpi/${algorithm}`] : PLAIN_MODEL;
    const [plain, usual] = withSmpi((run) => [alike, []].map((options) => microseconds(run(ranks, args, [NO_COMPUTING, ...options]))));
    const { printed } = await onCluster(lab, ranks, args);
    yield `| Simulated time: ${title(work, ranks)} | ${microseconds(printed)} | SMPI plain ${plain}, as installed ${usual} | | | |`;
  }
}
