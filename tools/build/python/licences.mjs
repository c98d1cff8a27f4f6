// The licences of Python, numpy and mpi4py, from their own releases.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { filesIn, setting } from '../cache.mjs';
import { release } from './extensions.mjs';

const UNPACKED = 'target/steps/python-licences';

export function pythonLicences() {
  fs.mkdirSync(UNPACKED, { recursive: true });
  execFileSync(path.join(setting('MPILAB_PYTHON'), 'python3'), ['-m', 'zipfile', '-e', release('numpy'), UNPACKED]);
  execFileSync('tar', ['-xf', release('mpi4py'), '-C', UNPACKED]);
  const matching = (/** @type {RegExp} */ pattern) => filesIn(UNPACKED).filter((file) => pattern.test(file));
  return [
    { name: 'CPython', licence: 'PSF-2.0', files: [path.join(setting('MPILAB_PYTHON'), '../lib/python3.14/LICENSE.txt')] },
    { name: 'numpy, changed to a 64-bit default integer', licence: 'BSD-3-Clause and others', files: matching(/dist-info\/licenses\//) },
    { name: 'mpi4py', licence: 'BSD-3-Clause', files: matching(/mpi4py-[\d.]+\/LICENSE/) },
  ];
}
