## The top bar

lesson = Lesson
own-program = Your own program
ranks = Ranks
fewer-ranks = One rank fewer
more-ranks = One rank more
run = Run
run-hint = Run (Ctrl+Enter)
stop = Stop
mode = Mode
mode-check = Check
mode-check-hint = Record every buffer and look for mistakes
mode-fast = Fast
mode-fast-hint = Optimise and record nothing, to measure time
theme = Switch between light and dark
status-queued = Waiting for an earlier run…
status-downloading = Fetching the compiler, once: { $megabytes } MB
status-compiling = Compiling…
status-running = Running…
status-trying-schedules = Trying other message orders…
status-finished = Finished in { $time }
status-replayed = Recorded run
status-stopped = Stopped
status-not-compiled = Did not compile
status-outdated = Outdated: press Run

## The program

region-program = Program
editor-label = Source of { $name }. To leave the editor, press Escape and then Tab.
files = Files
file-tools = File actions
file-name = File name
file-language = Language of this file
file-add = New file
file-upload = Upload sources or data (or drop them on the page)
file-download = Download this file
file-rename = Rename this file
file-delete = Delete this file
file-is-data = { $name } holds { $bytes } bytes of data. Your program can open it by this name. The editor shows only UTF-8 text of up to 4 MiB.
options = Options
options-hint = Arguments, input and compiler flags
arguments = Arguments
flags = Compiler flags
stdin = Standard input, for rank 0

## Notices

undo = Undo
dismiss = Dismiss
bad-ranks = The number of ranks must be from 1 to { $most }, not `{ $text }`.
bad-file-name = `{ $name }` cannot be a file's name. Try one such as `util.h` or `data/input.txt`.
file-name-taken = Another file is already named `{ $name }`.
mistaken-language = `{ $name }` looks like a program in { $language }, but its name says otherwise.
change-language = Rename it
pasted-fortran = `{ $name }` looks like Fortran, which the lab does not run. It runs C, C++ and Python.
files-removed = Removed `{ $names }`.
files-replaced = The upload has replaced `{ $names }`.
file-unreadable = The browser could not read `{ $name }`. If it is a folder, choose the files inside it.
file-too-large = `{ $name }` does not fit: the files of a project may hold { $megabytes } MiB together.
unclosed-quote = A quotation mark is not closed in `{ $text }`.
picture-not-saved = The browser could not make this picture into a PNG. Try SVG.
exported-renaming = { exported } These files have other names there: `{ $changes }`.

## Results

region-results = Results
findings = Findings
finding-places = Lines of this finding
help = Help:
views = Views
view-buffers = Buffers
view-messages = Messages
view-datatype = Datatype
view-requests = Requests
view-performance = Performance
view-output = Output
view-timeline = Timeline
enlarge = Give the picture the whole page
outdated = Outdated
outdated-hint = The program or its settings have changed since.
stage-empty = Press Run to see each rank's buffers before and after every call.
stage-running = The picture appears when the run ends.
stage-not-compiled = There is no picture yet, because the program did not compile.
stage-no-calls = This run has no communication to draw.
stage-fast = Fast mode records nothing. Choose Check and run again to see the buffers.
calls-cut = The program made more calls than the { $count } that were recorded. All of them were checked.
output-none = Nothing printed.
output-order = Order of the output
output-by-rank = By rank
output-by-time = By time
output-later = Printed after the current step
output-exit-code = Exit code { $code }
output-left-out = Bytes left out here: { $bytes }
output-download = Download all
files-written = Files written

## Stepping

previous = Previous
next = Next
play = Play
pause = Pause
step = Step
step-of = Step { $step } of { $steps }
axis-steps = Logical steps
axis-time = Real time

## A picture's tools

picture-label = Picture: { $title }
picture-with-keys = Picture: { $title }. The arrow keys move the selection.
picture-controls = Picture controls
picture-exports = Other forms of this picture
picture-as-text = As text
picture-save = Save this picture as { $format }
replay = Replay
hide-result = Hide result
result-hidden = The result is hidden.
show-result = Show result
old-values = Old values
zoom-in = Zoom in
zoom-out = Zoom out

## Experiments

algorithm = Algorithm
algorithm-linear = Linear
algorithm-linear-idea = Data goes straight to whoever needs it, or through one rank. Simple, but that rank does all the work.
algorithm-binomial-tree = Binomial tree
algorithm-binomial-tree-idea = Ranks pass data on along a tree, so twice as many ranks need only one round more.
algorithm-ring = Ring
algorithm-ring-idea = Each rank talks only to its neighbours. Many rounds, but no rank is a bottleneck.
algorithm-recursive-doubling = Recursive doubling
algorithm-recursive-doubling-idea = Ranks swap what they have in pairs, with a partner twice as far away in each round.
sweep-start = Measure speed-up
