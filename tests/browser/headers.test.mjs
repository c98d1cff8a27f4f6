// C++ that g++ builds gets no word about its headers here. What g++ refuses for want of one is told which.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setting } from '../../tools/build/cache.mjs';
import { inFolder } from '../../tools/native.mjs';
import { useLab } from '../support/lab.mjs';

/** Each program's headers, its globals, and statements with the header that each lacks, if any. */
const PROGRAMS = [
  ['iostream vector', '', {
    algorithm: 'std::max_element(v.begin(), v.end())', cstring: 'strlen("a")', climits: 'INT_MAX', limits: 'std::numeric_limits<int>::max()',
    memory: 'std::make_unique<int>()', tuple: 'std::make_tuple(1)',
  }],
  ['iostream vector', '', { algorithm: 'std::sort(v.begin(), v.end())', cmath: 'sqrt(2)', numeric: 'std::accumulate(v.begin(), v.end(), 0)', sstream: 'std::stringstream()' }],
  ['iostream vector', 'using namespace std; int count, index, y1; struct stack {} top; struct queue {} line;', {
    '': 'count + index + y1 + min(atoi("1"), rand()) + *lower_bound(v.begin(), v.end(), 0) + to_string(isdigit(1)).size() + greater<int>()(1, 2)',
  }],
  ['algorithm climits cstring random', '', { '': 'INT_MAX + strlen("a") + sqrt(2) + *std::max_element(v.begin(), v.end()) + std::accumulate(v.begin(), v.end(), 0)' }],
];

const sourceOf = (headers, globals, statements) =>
  `${headers.split(' ').map((header) => `#include <${header}>\n`).join('')}${globals}
int main() { std::vector<int> v(2);\n${statements.map((statement) => `(void)(${statement});\n`).join('')}}`;

function buildsNatively(source) {
  try {
    return inFolder({ 'a.cpp': source }, (run) => (run([setting('MPICH_MPICXX'), '-std=gnu++20', '-fsyntax-only', 'a.cpp']), true));
  } catch {
    return false;
  }
}

describe('standard headers', () => {
  const lab = useLab();
  for (const [headers, globals, statements] of PROGRAMS) {
    const lacking = Object.keys(statements).filter(Boolean);
    test(`${headers} lack ${lacking.join(', ') || 'nothing'}`, async () => {
      const source = sourceOf(headers, globals, Object.values(statements));
      assert.equal(buildsNatively(source), !lacking.length);
      const { findings } = await lab.run({ files: { 'a.cpp': source }, ranks: 1 });
      const advised = findings.map(({ text }) => /#include <([\w.]+)>/.exec(text)?.[1] ?? text);
      assert.deepEqual(advised.sort(), lacking.sort());
    });
  }
});
