# Compiling and linking C and C++. The compiler's own messages stay in English.

compiler-error = { $message }
compiler-warning = { $message }
compiler-note = { $message }

needs-header = This needs `#include <{ $header }>` on a cluster
    .help = add that line at the top. The lab's C++ library has the name without it, and that of g++ does not.
name-of-header = { $message }
    .help = for the standard library's `{ $name }`, add `#include <{ $header }>`.
undeclared-function = `{ $name }` is called before it is declared
    .help = old C guesses that it returns an int; newer compilers refuse. Include its header, or declare it above the call.
must-be-declared = `{ $name }` is called without its right declaration, which gives rubbish on a cluster
    .help = old C guesses that it returns an int and takes whatever it is given. Include its header (`<stdlib.h>` for `atof` and `getenv`), or declare it above the call.
format-of-another-kind = The format expects `{ $wanted }`, but the argument is `{ $given }`
    .help = a cluster prints whatever happens to be in another register. Use `%d` for an int, `%f` for a double and `%Lf` for a long double, and pass a struct's fields one by one.
initialised-variable-array = An array whose length is a variable cannot have these initialisers
    .help = remove them, and set the values in the lines below: `memset(a, 0, sizeof a)` gives zeros. In C++, a `std::vector` starts with zeros.
constant-from-call = { $message }
    .help = gcc works out some calls, such as `sqrt(2.0)`, while it compiles; the lab's compiler does not. In C, write the number or a `#define`, or set the variable in `main`. In C++, write `const` for `constexpr`.
not-text = `{ $file }` is not text: it contains zero bytes
    .help = it may be a compiled program, an archive, or UTF-16 without a byte-order mark. Use the source file, saved as UTF-8.
unknown-flag = The lab cannot obey the compiler flag `{ $flag }`
    .help = it takes `-D`, `-U`, `-I`, `-std=`, `-O`, `-g`, `-W…`, `-lm`, `-fopenmp` and a few more. Remove this one.
pasted-character = The code contains { $code }, the { $name }
    .help = slides and word processors put such characters into code. { $plain ->
        [none] It is invisible: remove it.
       *[other] Type `{ $plain }` in its place.
    }
pasted-space = The code contains { $code }, the { $name }
    .help = it looks like a space and works here, but gcc refuses it. Type a plain space in its place.

no-source = There is no source file to compile
    .help = a source's name ends in `.c`, `.cpp` or `.py`. The files are: { $files }
no-main = The program has no `main` function
    .help = every rank starts at `int main(int argc, char **argv)`.
several-mains = More than one file defines `main`
    .help = all source files are linked into one program. Keep one `main`, and close the other programs' files.
undefined-symbol = `{ $name }` is used, but defined nowhere
    .help = check its spelling. If it is in another source file, add that file.
duplicate-symbol = `{ $name }` is defined in more than one file
    .help = define it in one source file, and declare it `extern` in the header. A function in a header can be `static`.
flag-lacks-value = The compiler flag `{ $flag }` needs a value
    .help = write the value right after it, as in `-DN=100`.

unsupported-language = `{ $file }` is { $language }, which the lab does not run
    .help = the lab runs C, C++ and Python. The MPI calls are the same in each.
unsupported-library = The lab does not have `{ $name }`
    .help = it has MPI, OpenMP, the standard libraries of C and C++, and most of POSIX. Add a small library's sources to the project, or use a cluster.
unsupported-mpi-name = `{ $name }` is part of MPI, but the lab does not have it
    .help = this is not your mistake. The program can run on a cluster.
unsupported-cpp-bindings = The lab does not have the `MPI::` C++ bindings
    .help = MPI 3 removed them. Call the C functions: `MPI_Comm_rank(MPI_COMM_WORLD, &rank)` for `MPI::COMM_WORLD.Get_rank()`.
unsupported-feature = The lab cannot run this program: { $message }

static-data-too-large = The program's global and static variables do not fit in a rank's { $mebibytes } MiB
    .help = make the arrays smaller, or let each rank allocate only its own part.
compiling-too-long = Compiling took more than { $seconds } seconds
    .help = look for a macro, template or constant expression that expands without end.
compiler-gave-up = The compiler gave up: { $reason }
    .help = very deep nesting or very large initialisers can exhaust it. Simplify the program and run it again.
compiler-did-not-start = The compiler did not start: { $reason }
    .help = check the connection, close other tabs to free memory, and run again. If that fails, reload the page; your work is kept.

download-cut = The download of { $url } broke off
    .help = check the connection and run again. The parts that arrived are kept.
download-damaged = { $url } arrived damaged
    .help = run again to fetch it afresh. If it stays damaged, the site's copy is at fault.
download-gone = The site no longer has { $url }
    .help = the lab was probably updated while this page was open. Reload the page; your work is kept.
download-refused = The site answered { $status } when asked for { $url }
    .help = run again in a moment. If the site needs a login, log in and reload the page.

mend-pasted = Replace them all
cluster = Run on a cluster
cluster-hint = Download the project with a Makefile, the mpirun line and a Slurm script
exported = Unpack `{ $name }` where an MPI is installed. Then `make run` runs it there, and `sbatch job.slurm` submits it.
not-exported = There is nothing to download. { $reason }
