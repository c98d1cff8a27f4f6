//! Lines up the stacks of several ranks: a section for each function, and a row for each name.

use crate::mpi::Rank;
use crate::say;
use crate::trace::variables::{Content, Stack, Variable};
use crate::wording::Wording;
use std::borrow::Cow;

/// Of the different values in a row.
const MOST_GROUPS: usize = 6;

pub struct Table<'a> {
    pub ranks: Vec<Rank>,
    /// The innermost function first, and the globals last.
    pub sections: Vec<Section<'a>>,
}

pub struct Section<'a> {
    /// How many functions lie around it, from 1; 0 for the globals.
    pub depth: usize,
    /// The function's name, and where in it each rank is.
    pub heading: Row<'a>,
    pub loops: Vec<Row<'a>>,
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    pub name: Cow<'a, str>,
    /// Empty where the ranks differ in it.
    pub type_name: &'a str,
    /// For each of the table's ranks; `None` where it has no such variable.
    pub cells: Vec<Option<Cow<'a, Content>>>,
}

/// The ranks that agree on a value.
pub struct Group<'a> {
    pub ranks: Vec<Rank>,
    pub content: &'a Content,
}

impl<'a> Table<'a> {
    pub fn new(stacks: &[&'a Stack], wording: &Wording) -> Table<'a> {
        let (mut sections, columns) = (Vec::<Section>::new(), stacks.len());
        let mut globals = Section::new(0, say!(wording, "variables-globals").into(), columns);
        let files = || stacks.iter().flat_map(|stack| &stack.frames).map(|frame| &frame.file);
        let has_one_file = files().all(|file| Some(file) == files().next());
        for (column, stack) in stacks.iter().enumerate() {
            for (inner, frame) in stack.frames.iter().enumerate() {
                let depth = stack.frames.len() - inner;
                let known = sections.iter().position(|it| it.depth == depth && it.heading.name == frame.function);
                let at = known.unwrap_or_else(|| sections.partition_point(|other| other.depth >= depth));
                if known.is_none() {
                    sections.insert(at, Section::new(depth, frame.function.as_str().into(), columns));
                }
                let section = &mut sections[at];
                let place = match has_one_file {
                    true => say!(wording, "variables-line", line = frame.line),
                    false => format!("{}:{}", frame.file, frame.line),
                };
                let place = match stack.thread {
                    0 => place,
                    thread => say!(wording, "variables-thread", place = place, thread = thread),
                };
                section.heading.cells[column] = Some(Cow::Owned(Content::Word(place)));
                for &(line, count) in &frame.loops {
                    let row = row(&mut section.loops, say!(wording, "variables-loop", line = line).into(), "", columns);
                    row.cells[column] =
                        Some(Cow::Owned(Content::Word(say!(wording, "variables-iteration", count = count))));
                }
                section.add(&frame.variables, column, columns);
            }
            // Where modules have a name in common, the innermost frame's counts.
            stack.globals.iter().for_each(|variables| globals.add(variables, column, columns));
        }
        // What was declared last is the nearest to the line.
        sections.iter_mut().for_each(|section| section.rows.reverse());
        sections.extend(Some(globals).filter(|globals| !globals.rows.is_empty()));
        Table { ranks: stacks.iter().map(|stack| stack.rank).collect(), sections }
    }

    /// The innermost variable of this name.
    pub fn find(&self, name: &str) -> Option<(&Section<'a>, &Row<'a>)> {
        self.sections.iter().find_map(|section| Some((section, section.rows.iter().find(|row| row.name == name)?)))
    }
}

impl<'a> Section<'a> {
    fn new(depth: usize, name: Cow<'a, str>, columns: usize) -> Section<'a> {
        Section {
            depth,
            heading: Row { name, type_name: "", cells: vec![None; columns] },
            loops: Vec::new(),
            rows: Vec::new(),
        }
    }

    fn add(&mut self, variables: &'a [Variable], column: usize, columns: usize) {
        for Variable { name, type_name, content } in variables {
            let row = row(&mut self.rows, name.as_str().into(), type_name, columns);
            if row.cells[column].is_none() {
                row.cells[column] = Some(Cow::Borrowed(content));
                row.type_name = if row.type_name == type_name { type_name } else { "" };
            }
        }
    }
}

fn row<'a, 'b>(rows: &'b mut Vec<Row<'a>>, name: Cow<'a, str>, type_name: &'a str, columns: usize) -> &'b mut Row<'a> {
    let at = rows.iter().position(|row| row.name == name).unwrap_or(rows.len());
    if at == rows.len() {
        rows.push(Row { name, type_name, cells: vec![None; columns] });
    }
    &mut rows[at]
}

impl Row<'_> {
    /// Whether the ranks that have it disagree.
    pub fn differs(&self) -> bool {
        self.cells.iter().flatten().any(|cell| Some(cell) != self.cells.iter().flatten().next())
    }

    /// The first different values, and the ranks that have yet others. A value that many ranks share is never left out.
    pub fn groups(&self, ranks: &[Rank]) -> (Vec<Group<'_>>, Vec<Rank>) {
        let cells = || ranks.iter().zip(&self.cells).filter_map(|(&rank, cell)| Some((rank, cell.as_deref()?)));
        let all: Vec<&Content> = cells().map(|(_, content)| content).collect();
        let longest = all.chunk_by(|one, next| one == next).max_by_key(|run| run.len()).filter(|run| run.len() > 1);
        let (mut groups, mut others) = (Vec::<Group>::new(), Vec::new());
        for (rank, content) in cells() {
            let has_room = groups.len() < MOST_GROUPS || longest.is_some_and(|run| run[0] == content);
            match groups.iter_mut().find(|group| group.content == content) {
                Some(group) => group.ranks.push(rank),
                None if has_room => groups.push(Group { ranks: vec![rank], content }),
                None => others.push(rank),
            }
        }
        (groups, others)
    }
}
