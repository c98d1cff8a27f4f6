//! Runs a teacher's solution: to prove a new exercise sound, and to record what the students' copy expects.

use crate::course::files::Files;
use crate::course::formats;
use crate::course::lesson::Lesson;
use crate::course::marking::submission::Examiner;
use crate::course::marking::{Failure, students_copy};
use crate::course::plan::Plan;
use crate::job::Lab;
use futures::FutureExt;

pub async fn write(lab: Lab, plan: Plan, data: Files) -> Result<Box<Lesson>, Failure> {
    let lesson = formats::write_lesson(plan, data).await.map_err(|fault| fault.text)?;
    let run = lab.runner();
    let run = |request| run(request).boxed_local();
    let failure = Examiner::new(&lesson).prove(&run).await.failure;
    failure.map_or(Ok(Box::new(lesson)), Err)
}

pub async fn copy(lab: Lab, files: &Files) -> Result<Files, Failure> {
    let run = lab.runner();
    students_copy(files, &|request| run(request).boxed_local()).await
}
