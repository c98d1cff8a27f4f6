// Many small mistakes with the C and C++ libraries. One program holds each table, and its argument picks the line.
import { describe, test } from 'node:test';
import { useLab } from '../support/lab.mjs';
import { assertReport, readProgram } from '../support/programs.mjs';

const C_HEADERS = ['mpi.h', 'dirent.h', 'math.h', 'stdatomic.h', 'stdio.h', 'stdlib.h', 'string.h', 'time.h', 'unistd.h'];
const CPP_HEADERS = ['mpi.h', 'algorithm', 'fstream', 'numeric', 'sstream', 'string'];
const NULLS = 'FILE *file = fopen("absent/file", "r"); char *text = argv[argc], line[9] = "1 2"; size_t room = 0;';
const send = (buffer, bytes) => `MPI_Request request; MPI_Isend(${buffer}, ${bytes}, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &request);`;
const WAIT = 'char got[64]; MPI_Recv(got, 64, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); MPI_Wait(&request, MPI_STATUS_IGNORE);';

const TABLES = [
  {
    name: 'null.c', headers: 'mode: check fast\nfinding: program-error\nsays: NULL', before: NULLS,
    lines: [
      'fscanf(file, "%d", &n)', 'fprintf(file, "%d", n)', 'fprintf(file, "%g", 0.5)', 'fprintf(file, "plain")', 'fclose(file)',
      'fgets(line, 9, file)', 'fgetc(file)', 'fputc(65, file)', 'fread(line, 1, 4, file)', 'fwrite(line, 1, 4, file)', 'n = feof(file)',
      'fseek(file, 0, SEEK_END)', 'rewind(file)', 'getline(&text, &room, file)', 'readdir(opendir("absent"))',
      'n = atoi(text)', 'n = atof(text)', 'n = strtol(text, 0, 10)', 'n = strlen(text)', 'n = strcmp(text, "-v")', 'strcpy(line, text)',
      'strcpy(text, argv[0])', 'sscanf(text, "%d", &n)', 'sscanf(line, "%d", n)', 'sprintf(text, "%d", n)', 'printf("%s\\n", text)', 'puts(text)',
      'strtok(text, " ")', 'n = *strdup(text)',
    ],
  },
  {
    name: 'null.cpp', headers: 'mode: check fast\nfinding: program-error\nsays: NULL', before: 'char *text = argv[argc];',
    lines: ['n = std::stoi(text)', 'n = std::string(text).size()'],
  },
  {
    name: 'pending.c', headers: 'finding: pending-buffer\nsays: a', after: WAIT,
    before: `struct pair { int x, y; } pair = {0}; int a[4] = {2, 1, 0x2c41}; char *text = (char *)a; ${send('a', 16)}`,
    lines: [
      'a[0] += 1', 'a[1]++', '--*a', 'a[2] = a[2] * 2', 'a[3] |= 0', '*(struct pair *)a = pair', 'memcpy(a, &pair, 8)', 'memset(a, 0, 4)',
      'atomic_fetch_add((atomic_int *)a, 1)', '__sync_bool_compare_and_swap(a, 2, 3)', 'sscanf("2", "%d", a)', 'sprintf(text, "%d", 5)',
      'strcpy(text, "b")', 'strtok(text + 8, ",")', 'qsort(a, 4, 4, (int (*)(const void *, const void *))strcmp)', 'frexp(8, a)',
      'read(fileno(fopen("/dev/zero", "r")), a, 4)', 'fread(a, 4, 1, fopen("/dev/zero", "r"))', 'time((time_t *)a)', 'gethostname(text, 16)',
    ],
  },
  {
    name: 'pending.cpp', headers: 'finding: pending-buffer\nsays: a', after: WAIT,
    before: `int a[4] = {2, 1}; std::istringstream in("5 6 7 8"); ${send('a', 16)}`,
    lines: ['in >> a[1]', 'in >> *(double *)a', 'in.read((char *)a, 4)', 'std::iota(a, a + 4, 0)', 'std::swap(a[0], a[1])'],
  },
  {
    name: 'compiled.cpp', headers: 'finding: pending-buffer', after: `${WAIT} // <- here`,
    before: `std::string text = "z" + std::string(39, 'a'); ${send('text.data()', 40)}`,
    lines: ['text = "a text that is too long to be a short one"', 'text.replace(1, 1, "b")', 'std::sort(text.begin(), text.end())'],
  },
  {
    name: 'lacking.c', headers: 'mode: check fast\nfinding: unsupported', before: '',
    lines: ['fork()', 'popen("ls", "r")', 'pipe((int[2]){0})', 'system("ls")', 'alarm(1)', 'execl("/bin/ls", "ls", NULL)'],
  },
];

function source({ name, headers, before, lines, after = '' }) {
  return [
    ...`ranks: 1\n${headers}`.split('\n').map((header) => `// ${header}`),
    ...(name.endsWith('.c') ? C_HEADERS : CPP_HEADERS).map((header) => `#include <${header}>`),
    'int main(int argc, char **argv) {',
    `MPI_Init(&argc, &argv); int n = 0, chosen = atoi(argv[1]); ${before}`,
    ...lines.map((line, index) => `if (chosen == ${index}) ${line}; // <- here`),
    after,
    'MPI_Finalize(); return n; }',
  ].join('\n');
}

describe('library calls', () => {
  const lab = useLab();
  for (const table of TABLES) {
    const program = readProgram(table.name, source(table));
    for (const mode of program.modes) {
      for (const [index, line] of table.lines.entries()) {
        test(`${table.name} in ${mode} mode: ${line}`, async () => {
          const markedLines = [program.markedLines[index], ...program.markedLines.slice(table.lines.length)];
          assertReport({ ...program, markedLines }, await lab.run({ ...program.request, mode, args: [`${index}`] }), mode);
        });
      }
    }
  }
});
