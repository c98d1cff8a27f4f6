//! Studies as a table for a spreadsheet.

use crate::course::class::gradebook::{cell, line};
use crate::picture::study::{Measure, Study, series, version_letter};
use crate::wording::Wording;
use std::rc::Rc;

const HEADINGS: &str = "version,program,machine,cores_per_node,latency_us,bandwidth_gbs,local_latency_us,\
    local_bandwidth_gbs,variant,ranks,threads,size,seconds,speedup,efficiency,failure";

/// A row for each run. One that failed has its reason in place of a time.
pub fn table(studies: &[Rc<Study>]) -> String {
    // Scripts read it, so it does not follow the page's language.
    let wording = Wording::english();
    let mut table = line(&[HEADINGS.into()]);
    for (nth, study) in studies.iter().enumerate() {
        let machine = if study.cluster.is_some() { "simulated cluster" } else { "this computer" };
        let figures = study.cluster.map(|cluster| cluster.figures().map(|(_, value, ..)| value.to_string()));
        for series in series(study) {
            for sample in series.samples {
                let (point, time) = (&sample.point, sample.time_ms.as_ref().ok());
                let derived = |measure| {
                    let time = time.filter(|_| study.kind.is_scaling())?;
                    Some(format!("{:.6}", series.value(measure, series.place(point), *time)))
                };
                let mut row = vec![version_letter(nth).into(), cell(&study.name), machine.into()];
                row.extend(figures.clone().unwrap_or_default());
                let cells = [
                    point.variant.way.as_ref().map(|id| cell(&wording.say(id, &[]))),
                    Some(point.ranks.to_string()),
                    point.variant.threads.map(|threads| threads.to_string()),
                    point.size.map(|size| size.to_string()),
                    time.map(|time| format!("{:.12}", time / 1e3)),
                    derived(Measure::SpeedUp),
                    derived(Measure::Efficiency),
                    sample.time_ms.as_ref().err().map(|reason| cell(&wording.text(reason))),
                ];
                row.extend(cells.map(Option::unwrap_or_default));
                table += &line(&row);
            }
        }
    }
    table
}
