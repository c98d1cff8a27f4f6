// Runs whose ranks share one memory. `tests/programs/paging/` has the programs that are made for them.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { kinds } from '../support/actions.mjs';
import { BROWSERS, useLab } from '../support/lab.mjs';
import { assertReport, programs } from '../support/programs.mjs';

/** The fewest ranks that are always paged. */
const PAGED = 49;
const MISTAKES = /^memory\/(division_by_zero_in_fast_mode|array_larger_than_the_stack|wild_pointer|use_after_free)\.c$/;
const named = (pattern) => programs().filter(({ name }) => pattern.test(name));

const FILLS_MEMORY = `#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
  MPI_Init(NULL, NULL);
  puts("before");
  volatile char *block = malloc(100 << 20);
  for (int at = 0; at < 100 << 20; at += 4096) block[at] = 1;
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
}`;

for (const browser of BROWSERS) {
  describe(`paged ranks in ${browser}`, () => {
    const lab = useLab({ browser });

    test('a mistake gives the finding that it gives in a memory of its own', async () => {
      for (const program of named(MISTAKES)) assertReport(program, await lab.run({ ...program.request, ranks: PAGED }));
    });

    test('paged and other runs follow each other in one memory', async () => {
      const [right, wild] = named(/^paging\/(across_pages|wild_stores)/);
      assertReport(wild, await lab.run(wild.request));
      for (const mode of right.modes) {
        for (const ranks of [2, PAGED]) assertReport(right, await lab.run({ ...right.request, ranks, mode }), mode);
      }
    });

    if (browser !== 'chromium') return;

    test('few simulated ranks may also ask for more than they use', async () => {
      const [program] = named(/^memory\/ranks_past_the_total/);
      const report = await lab.run({ ...program.request, cluster: {} });
      assert.deepEqual([report.status, report.findings], ['finished', []]);
    });

    test('ranks that fill the memory are stopped at their line, and the next run works', async () => {
      const report = await lab.run({ files: { 'main.c': FILLS_MEMORY }, ranks: 64, mode: 'fast' });
      assert.deepEqual([kinds(report), report.findings[0].places[0].line, report.ranks[0].stdout], [['limit'], 8, 'before\n']);
      assert.match(report.findings[0].message, /64 ranks together filled the 4096 MiB .* 64(\.0)? MiB each/);
      const [program] = named(/^paging\/across_pages/);
      assertReport(program, await lab.run(program.request));
    });
  });
}
