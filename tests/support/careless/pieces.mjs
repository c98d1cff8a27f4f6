// The pieces of `program.mjs`. Each prints the same with every gcc on x86-64, whatever its choices.

/** @typedef {import('./program.mjs').Piece} Piece */
/** @typedef {import('./program.mjs').Dice} Dice */

const WHOLES = ['char', 'unsigned char', 'short', 'unsigned short', 'int', 'unsigned', 'long', 'size_t', 'long long'];
const NUMBERS = [
  { type: 'int', mpi: 'MPI_INT', format: '%d' },
  { type: 'long', mpi: 'MPI_LONG', format: '%ld' },
  { type: 'short', mpi: 'MPI_SHORT', format: '%d' },
  { type: 'float', mpi: 'MPI_FLOAT', format: '%g' },
  { type: 'double', mpi: 'MPI_DOUBLE', format: '%.3lf' },
];

/** Mixes widths and signs, and never overflows a signed type. @param {Dice} dice @param {number} depth @returns {string} */
function expression(dice, depth) {
  if (!depth) return dice.pick(['a', 'b', 'c', 'rank', `${dice.between(-99, 99)}`, `${dice.between(0, 2e9)}u`, 'sizeof b', "'x'"]);
  const [left, right] = [0, 1].map(() => `(${expression(dice, depth - 1)})`);
  return dice.pick([
    `${left} ${dice.pick(['<', '>=', '==', '&', '|', '^', '&&'])} ${right}`,
    `(${dice.pick(['unsigned', 'size_t'])})${left} ${dice.pick(['+', '-', '*'])} (unsigned)${right}`,
    `(short)${left} ${dice.pick(['+', '-', '*'])} (char)${right}`,
    `${left} ${dice.pick(['/', '%'])} (${dice.between(2, 9)} + (${right} & 7))`,
    `(${dice.pick(WHOLES)})${left} >> (${right} & 7)`,
    `${left} > 9 ? ~${left} : ${right}`,
  ]);
}

/** @type {Piece[]} */
export const COMMON = [
  (dice) => ({
    body: `${['a', 'b', 'c'].map((name) => `${dice.pick(WHOLES)} ${name} = ${dice.between(-70000, 70000)} * (rank + 1);`).join(' ')}
${[1, 2, 3].map(() => `printf("%ld\\n", (long)(${expression(dice, 3)}));`).join('\n')}`,
  }),
  (dice) => ({
    body: `${dice.pick(['float', 'double'])} x = 0; int i, n = ${dice.between(3, 400)};
for (i = rank; i < n; i += size) x += ${dice.pick(['4 / (1 + i * 0.01f)', 'sqrt(i) / 3', 'i / 7 * 0.1', 'pow(i % 5, 2) - 1 / 3', 'fabs(i - 9.5f)'])};
printf("%${dice.between(1, 14)}.${dice.between(0, 7)}${dice.pick(['f', 'e', 'g', 'lf'])} %d %d%\\n", x, (int)x, abs(-${dice.between(1, 9)}.5) > 2 + x);`,
  }),
  (dice, id) => ({
    before: `#define SAY_${id}(...) printf(__VA_ARGS__)`,
    body: `char word[] = "${'ab'.repeat(dice.between(1, 9))}"; long count = ${dice.between(0, 1e6)};
${dice.pick([`SAY_${id}`, 'printf'])}("%d %d %d %s %u %c\\n", strlen(word), sizeof word, count, word + 1, rank - 1, word[1] - 32);`,
  }),
  (dice, id) => ({
    before: `static double add_${id}(int count, ...) {
  va_list rest; double sum = 0;
  va_start(rest, count);
  while (count--) { sum += va_arg(rest, int); sum *= va_arg(rest, double); }
  va_end(rest);
  return sum;
}`,
    body: `printf("%g\\n", add_${id}(2, (char)${dice.between(0, 99)}, 0.5f, rank, ${dice.between(1, 9)}.25));`,
  }),
  (dice) => {
    const { type, mpi, format } = dice.pick(NUMBERS);
    return {
      body: `int n = ${dice.between(1, 5)}, i; ${type} all[n * size], mine[n], sum[n];
if (!rank) for (i = 0; i < n * size; i++) all[i] = i * ${dice.between(1, 9)} % 11;
MPI_Scatter(${dice.pick(['all', '&all', '&all[0]'])}, n, ${mpi}, mine, n, ${mpi}, 0, MPI_COMM_WORLD);
MPI_${dice.pick(['Allreduce', 'Scan'])}(mine, sum, n, ${mpi}, MPI_${dice.pick(['SUM', 'MAX', 'PROD'])}, MPI_COMM_WORLD);
for (i = 0; i < n; i++) printf("${format}%c", sum[i], " \\n"[i == n - 1]);`,
    };
  },
  (dice) => {
    const { type, mpi, format } = dice.pick(NUMBERS);
    return {
      body: `int n = ${dice.between(2, 6)}, i; MPI_Request request; MPI_Status status;
${type} **m = (${type} **)malloc(n * sizeof *m + n * n * sizeof **m);
for (i = 0; i < n; i++) m[i] = (${type} *)(m + n) + i * n;
for (i = 0; i < n * n; i++) m[0][i] = i + 10 * rank;
MPI_Isend(m[0], n, ${mpi}, (rank + 1) % size, 1, MPI_COMM_WORLD, &request);
MPI_Recv(m[n - 1], n, ${mpi}, (rank + size - 1) % size, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
m[n - 1][0] += m[0][1];
MPI_Wait(&request, &status);
printf("${format}\\n", m[n - 1][0]); ${dice.pick(['free(m);', ''])}`,
    };
  },
  (dice, id) => ({
    before: `typedef struct { ${dice.pick(WHOLES)} key; ${dice.pick(NUMBERS).type} value; char name[${dice.between(4, 9)}]; unsigned flag : 3; } Record_${id};
int by_key_${id}(const void *a, const void *b) { return ((Record_${id} *)a)->key - ((Record_${id} *)b)->key; }`,
    body: `Record_${id} records[9] = {0}; int i;
srand(${dice.between(0, 999)} + rank);
for (i = 0; i < 9; i++) { records[i].key = rand() % 4; records[i].flag = i * 3; sprintf(records[i].name, "r%d", i); }
qsort(records, 9, sizeof *records, by_key_${id});
MPI_Bcast(records, sizeof records, ${dice.pick(['MPI_BYTE', 'MPI_CHAR'])}, size - 1, MPI_COMM_WORLD);
printf("%s %d %lu %lu\\n", records[4].name, records[5].flag, sizeof *records, offsetof(Record_${id}, name));`,
  }),
  (dice) => ({
    body: `char line[80], *token; double total = 0; int first = -1;
snprintf(line, ${dice.between(12, 80)}, "%0${dice.between(1, 24)}.2f;%d,, %x;1e%d", ${dice.between(0, 9999)}.25, rank, ${dice.between(0, 999)}, ${dice.between(-3, 3)});
sscanf(line, "%${dice.pick(['d', 'i', '2d'])}", &first);
for (token = strtok(line, ";,"); token; token = strtok(NULL, ";,")) total += atof(token) + atoi(token);
printf("%d %f\\n", first, total);`,
  }),
  (dice, id) => ({
    before: `int calls_${id};
long walk_${id}(int n) {
  static int deepest;
  calls_${id}++;
  switch (n % 4) { case 0: if (!n) goto done; case 1: deepest++; break; default: deepest += 2; }
  return n + walk_${id}(n - 1);
done:
  return deepest;
}`,
    body: `long walked = walk_${id}(${dice.between(1, 2000)} + rank);\nprintf("%ld %i\\n", walked, calls_${id});`,
  }),
];

/** @type {Piece[]} */
export const C_ONLY = [
  (dice, id) => ({
    body: `printf("%d %d\\n", later_${id}(${dice.between(1, 99)}, rank), toupper('a' + rank)); usleep(1);`,
    after: dice.pick([`later_${id}(a, b) int a; { return a * 3 - b; }`, `int later_${id}(int a, int b) { register c = a % 7; return c + b; }`]),
  }),
  (dice, id) => ({
    before: `static count_${id} = ${dice.between(1, 9)};\nvoid fill_${id}(int n, int grid[n][n]) { int i; for (i = 0; i < n * n; i++) grid[i / n][i % n] = i; }
int bump_${id}() { count_${id}++; }`,
    body: `int n = ${dice.between(2, 7)}, grid[n][n], *flat = grid; void *bytes = grid;
fill_${id}(n, grid); bump_${id}();
printf("%d %d %d %d\\n", flat[n + 1], *(int *)(bytes + 4), count_${id}, (int[]){4, 5, 6}[rank]);`,
  }),
];

/** @type {Piece[]} */
export const CPP_ONLY = [
  (dice) => ({
    body: `vector<pair<int, ${dice.pick(NUMBERS).type}>> items; map<string, int> counts;
for (int i = 0; i < ${dice.between(3, 60)}; i++) items.push_back({i * ${dice.between(2, 9)} % 5, i + rank}), counts[to_string(i % 13)]++;
sort(items.begin(), items.end(), [](auto a, auto b) { return a.first > b.first; });
cout << ${dice.pick(['fixed', 'left', 'boolalpha', 'defaultfloat'])} << setprecision(${dice.between(1, 9)}) << setw(9) << items[2].second / 3.0 << setw(7) << (rank > 0)
     << counts.rbegin()->first << " " << items.size() - 99 << endl;`,
  }),
  (dice, id) => ({
    before: `struct Shape_${id} { virtual double area() { throw ${dice.pick(['"none"', '7', 'string("none")'])}; } virtual ~Shape_${id}() { cout << "gone\\n"; } };
struct Square_${id} : Shape_${id} { int side = ${dice.between(1, 9)}; double area() { return side * side / 2; } };`,
    body: `unique_ptr<Shape_${id}> shapes[] = {make_unique<Square_${id}>(), make_unique<Shape_${id}>()};
try { for (auto &shape : shapes) { double area = shape->area(); cout << area << endl; } } catch (...) { printf("caught\\n"); }`,
  }),
  (dice) => ({
    body: `stringstream in("${dice.between(1, 99)}x${dice.between(1, 9)}.5f 7 end"); int n; char letter; double real; register int k = 3;
in >> n >> letter >> real >> letter;
vector<double> values(n, real), sums(n); char *name = "sum"; int narrow[] = {k * 1.5};
MPI_Allreduce(${dice.pick(['&values[0]', 'values.data()', '&values.front()'])}, &sums[0], values.size(), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
cout << name << " " << accumulate(sums.begin(), sums.end(), 0) << letter << *narrow << "\\n";`,
  }),
];
