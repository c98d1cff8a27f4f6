## The course

menu-exercise = Exercise: { $title }
menu-exercise-passed = Passed: { $title }
shared-program = A shared program
next-lesson = Next lesson
next-exercise = Next exercise
start-over = Start over
start-over-hint = Go back to the original. Your version stays under My work.
started-over = This is the original again. Your version is under My work.
page-language = Language
close = Close
reload = Reload
new-tab = Open in a new tab
release-replaced = The lab has been updated since this page was opened. Reload to go on; your drafts are kept.

## Exercises

sort-predict = Predict the buffer
sort-complete = Complete the program
sort-fix = Find the bug
check-answer = Check answer
check-cases = { $cases ->
    [one] Your program is checked on one case.
   *[other] Your program is checked on { $cases } cases.
}
hint = Hint
hint-next = Another hint
hints = Hints
reveal = Show the answer
marking = Checking…
verdict-passed = Passed: right on every case.
verdict-predicted = Passed: every cell is right. Here is the run.
verdict-cases = Not yet. Cases passed: { $right } of { $total }.
verdict-cells = Not yet. Cells right: { $right } of { $total }.
verdict-unmarked = This could not be marked.
verdict-outdated = Your answer has changed since it was checked. Check it again.
difference = Differences
difference-yours = Yours
difference-wanted = Wanted
difference-line = Line
cell-differs = differs:
predict-waiting = Preparing the question…
predict-before = Before
predict-after = After: fill these in
predict-root = root
predict-gives-nothing = gives nothing
predict-gives-unseen = see the program
predict-gets-nothing = receives nothing
predict-cell = Rank { $rank }, { $cell } after the call
predict-wrong = { $wrong ->
    [one] Look again at the cell marked ✗.
   *[other] Look again at the { $wrong } cells marked ✗.
}
predict-program-failed = The exercise's own program does not run cleanly.
predict-no-call = No rank receives anything through `{ $name }`, which the exercise asks about.
predict-too-large = The buffers of `{ $name }` hold more than the { $most } cells that a question can show.

## Why a program has not passed. Each reason follows one of the two cases.

mark-case = { $ranks ->
    [one] On 1 rank:
   *[other] On { $ranks } ranks:
}
mark-case-with-input = { $ranks ->
    [one] On 1 rank, with the input `{ $input }`:
   *[other] On { $ranks } ranks, with the input `{ $input }`:
}
mark-not-compiled = The program does not compile.
mark-error = The run ends in an error.
mark-lucky = The run gets a warning, so it could fail on a cluster.
mark-exit-code = Rank { $rank } does not end with exit code 0.
mark-missing-call = The program never calls `{ $name }`.
mark-lab-failed = The lab could not run the program.
mark-stopped = Marking was stopped.
mark-solution-failed = The exercise's own solution does not run cleanly.
mark-starter-passes = `{ $name }` passes before the student has changed anything.
submission-no-program = No C, C++ or Python file was handed in, and no exported work.
submission-no-export = A prediction is handed in as the file that “Export my work” saves.
submission-no-draft = The exported work holds no draft of this exercise.

## Sharing

share = Share
share-about = The link holds your files and settings. Nothing is uploaded, and opening it never replaces a draft.
share-link = Link
copy = Copy
copied = Copied.
embed = Embed
embed-about = Paste this into a course page. It shows the program as it is now.
embed-about-exercise = Paste this into a course page. It shows the exercise as it starts, without your answer.
embed-code = HTML
scorm = Scores in a course site
scorm-about = Upload this SCORM 1.2 package to Moodle, Canvas or the like. It shows the lab from this address, and reports each student's best score.
scorm-download = Download SCORM package
link-too-long = This is too much for a link, which holds { $most } characters. Remove large data files, or publish it as a lesson with an address.
link-cut = This link is cut short. Ask for it again, and copy it to its very end.
link-changed = This link is damaged: some of its characters were changed or lost. Ask for it again.
link-foreign-character = This link is damaged: it holds `{ $character }`, which no link of the lab does. A mail program may have broken it across lines.
link-bad-content = This link does not describe a program: { $reason }
link-bad-work = This link has no files, a file with an impossible name, or a rank count outside 1 to { $most }.
format-too-new = This is in format { $format }, which this release of the lab does not know. Reload the page, or use a newer lab.

## Drafts

my-work = My work
progress = Exercises passed: { $passed } of { $total }.
drafts = Drafts
drafts-about = Each change is saved in this browser, and nowhere else.
drafts-may-not-last = The browser may delete drafts. Safari does so after seven days without a visit, and within a course page as soon as it quits. Export what you want to keep.
work-may-not-last = This browser may forget your work.
draft-open = open now
draft-delete = Delete this draft
draft-delete-question = Delete the draft of “{ $title }” from { $time }? This cannot be undone.
draft-forked = Another tab has changed this draft too. Both versions are kept, under My work.
draft-without-files = The browser no longer has `{ $names }` of this draft. Upload that again.
storage-blocked = This browser blocks storage here, so your work lasts only until you leave the page. Export it to keep it.
storage-full = The browser's storage is full, so your latest changes last only until you leave the page. Export them, or delete old drafts under My work.
export = Export my work
export-without-files = The export is saved without `{ $names }`, since it may hold only { $megabytes } MiB. Download that from its own tab.
import = Import exported work
imported = Drafts added: { $count }. Nothing was replaced.
export-unreadable = This is not a file that “Export my work” saved, or it is damaged: { $reason }

## Offline

offline = Without a network
offline-keep = Fetch everything
offline-about = The compilers and all lessons are about { $megabytes } MB.
offline-fetching = Fetching: { $percent }%
offline-ready = Done: the lab now works here without a network.
offline-no-room = The browser has no room to keep all of the lab. Free some disk space, and try again.
offline-impossible = This page cannot be kept: that needs an https address, and a browser that allows it storage.

## A teacher's lessons

own-lesson = Open your own lesson
own-lesson-about = Choose `lesson.md` together with its programs, or a zip of them.
own-lesson-files = Choose lesson files
own-lesson-address = Or give its address
own-lesson-open = Open
unknown-lesson = There is no lesson named `{ $name }`.
fetch-offline = Part of the lab could not be fetched. Check the network, and try again.
fetch-unreachable = `{ $address }` could not be fetched. Check the network and the address. A lesson on another site needs the header `Access-Control-Allow-Origin`.
fetch-refused = The server answered `{ $address }` with status { $status }.
files-too-large = These files are larger than the { $megabytes } MiB that a lesson, a link or a submission may hold.
zip-damaged = `{ $name }` is damaged, has a password, or is not an ordinary zip.
zip-not-written = The zip could not be written ({ $reason }).
lesson-too-long-for-link = This lesson is too large for a link. Publish it at an address of its own to share it.
lesson-no-document = A lesson needs a Markdown file, such as `lesson.md`.
lesson-no-settings = A lesson starts with its settings, between two lines of `+++`.
lesson-bad-toml = The settings are not valid TOML: { $reason }
lesson-pasted-character = This line has the character `{ $character }` ({ $code }), which word processors put in. Type a plain quote, dash or space in its place.
lesson-unknown-setting = `{ $name }` is not a setting here. These are: { $known }.
lesson-missing-setting = The setting `{ $name }` is missing or empty.
lesson-bad-value = Write `{ $name }` like this: `{ $name } = { $example }`
lesson-bad-choice = `{ $name }` cannot be `{ $word }`. Choose from: { $choices }.
lesson-out-of-range = `{ $name }` must be from { $least } to { $most }.
lesson-no-program = `files` names no C, C++ or Python program.
lesson-no-exercise = This lesson is not an exercise, so there is nothing to mark.
lesson-missing-file = The file `{ $name }` is missing. It must come with the lesson, under exactly this name.
lesson-stray-solution = `{ $name }` solves none of `files`. The solution of `sum.c` is named `sum.solution.c`.
lesson-no-title = The text must start with a title, such as `# My lesson`.
lesson-not-unicode = This line is not Unicode text. Save the file as UTF-8.
lesson-too-deep = Lists, quotations and emphasis nest more than { $most } deep here.
lesson-hint-count = Hints in this translation: { $found }. Hints in the lesson: { $wanted }. The numbers must be equal.

## Setting work, and the cases of an exercise

sort-assignment = Assignment
exercise-rules = Rules
cases = Cases
case-right = Right.
case-weight = Weight: { $weight }
case-on-show = Its run is shown below
case-run = Run this case
verdict-points = Not yet. Points: { $right } of { $total }.
passed-before = ✓ You have passed this exercise.
passed-other-version = You passed another version of this exercise. Check your answer again.
exercise-changed = This exercise has changed since you last opened it. Read it again. Your earlier work is under My work.
course-length = A course lists from 1 to { $most } lessons, one on each line.
plan = Make an exercise
plan-about = For teachers: the program on the page becomes its solution.
plan-blanks = Tick the lines that students must write. Shift ticks a range.
plan-title = Title
plan-text = The task, in Markdown
plan-hints = Hints, one on each line
plan-stdin = Input
plan-weight = Weight
plan-hidden = Hidden
plan-add-case = Add a case
plan-remove-case = Remove this case
plan-tolerance = Relative tolerance (optional)
plan-require = Required MPI calls (optional)
plan-balanced = The work must be divided among the ranks
plan-try = Try it as a student
plan-checking = Checking that your solution passes and the starter fails…
plan-clear = Clear the form
plan-clear-question = Clear the text, the ticks and the cases? This cannot be undone.
plan-edit = Edit the exercise
plan-edit-solution = Edit the solution
plan-no-title = Give the exercise a title.
plan-no-blank = Tick at least one line of code.
plan-no-open-case = Students need at least one case that is not hidden.
plan-no-count = Ranks and weights are whole numbers, and “{ $text }” is not one.
plan-no-number = The tolerance is a number such as 0.001, and “{ $text }” is not one.
plan-unclosed-quote = A quote is not closed in `{ $text }`.
plan-name-taken = The exercise needs the name `{ $name }` for itself. Rename that file.
teachers-copy-about = This is the teacher's copy, and the page's address holds its solution too. Do not pass that address on.
hand-out = Hand it out
share-answer = Include my answer in the link
share-built-in = The solutions of the lab's own exercises are public.
share-hosted-solution = Anyone who gets this can read the solution and any hidden cases at the exercise's address. Download the students' copy under Share, and publish that in its place.
share-preparing = Running the solution, to make the students' copy…
share-students-copy = This hands out the students' copy, without the solution and the hidden cases.
share-no-copy = The students' copy could not be made.
copies = As files
copies-about = Keep the teacher's copy: you need it to mark the class.
copy-teacher = Download the teacher's copy
copy-students = Download the students' copy
embed-origin = Your course page's address, if a script there is to hear the marks (optional)
embed-bad-origin = Write an address such as `https://course.example`. Until then, no page hears the marks.
