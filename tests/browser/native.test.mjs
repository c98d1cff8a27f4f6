// Real MPI must print the .out file of each correct program. `programs.test.mjs` holds the lab to the same files.
// With WRITE=1, this writes them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { runNatively } from '../../tools/native.mjs';
import { outputByRank, programs } from '../support/programs.mjs';

describe('on a real MPI', () => {
  for (const { name, all, request, hasOutputFile, outputFile } of programs()) {
    if (!hasOutputFile || all('lab-only').length) continue;
    test(name, () => {
      const output = outputByRank(runNatively(request));
      if (process.env.WRITE) fs.writeFileSync(outputFile, output);
      assert.equal(output, fs.readFileSync(outputFile, 'utf8'));
    });
  }
});
