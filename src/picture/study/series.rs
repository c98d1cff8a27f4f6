//! The curves of a study, and what follows from their times.

use super::{Kind, Measure, Point, Sample, Study, Variant};

/// A shorter time is the clock's grain.
const LEAST_MS: f64 = 1e-9;

/// The samples of one variant.
pub struct Series<'a> {
    pub study: &'a Study,
    pub variant: &'a Variant,
    pub samples: &'a [Sample],
    /// The cores and the time of the run that speed-up counts from. That run is taken to scale perfectly.
    pub base: (f64, f64),
}

/// A time of `serial + parallel / cores`.
#[derive(Clone, Copy, Debug)]
pub struct Amdahl {
    serial_ms: f64,
    parallel_ms: f64,
}

pub fn series(study: &Study) -> impl Iterator<Item = Series<'_>> {
    study.samples.chunk_by(|one, next| one.point.variant == next.point.variant).map(move |samples| {
        let variant = &samples[0].point.variant;
        // All numbers of threads count from one run, or else they could not be compared.
        let alike = timed(&study.samples).filter(|(point, _)| point.variant.size == variant.size);
        let base = alike.min_by_key(|(point, _)| point.cores()).map(|(point, time)| (point.cores().into(), time));
        Series { study, variant, samples, base: base.unwrap_or((1.0, 1.0)) }
    })
}

fn timed(samples: &[Sample]) -> impl Iterator<Item = (&Point, f64)> {
    samples.iter().filter_map(|sample| Some((&sample.point, sample.time_ms.as_ref().ok()?.max(LEAST_MS))))
}

impl Series<'_> {
    /// Cores, or bytes.
    pub fn place(&self, point: &Point) -> f64 {
        if self.study.kind.is_over_sizes() { point.size.unwrap_or(1) as f64 } else { point.cores().into() }
    }

    /// Of the runs that worked, each one's place and time.
    pub fn times(&self) -> Vec<(f64, f64)> {
        timed(self.samples).map(|(point, time)| (self.place(point), time)).collect()
    }

    /// Bandwidth is in bytes a second.
    pub fn value(&self, measure: Measure, place: f64, time_ms: f64) -> f64 {
        let efficiency = self.ideal_ms(place) / time_ms.max(LEAST_MS);
        match measure {
            Measure::Time => time_ms,
            Measure::SpeedUp => efficiency * place,
            Measure::Efficiency => efficiency,
            Measure::Bandwidth => 1e3 * place / time_ms.max(LEAST_MS),
        }
    }

    pub fn ideal_ms(&self, cores: f64) -> f64 {
        let (base_cores, base_ms) = self.base;
        if self.study.kind == Kind::Weak { base_ms } else { base_ms * base_cores / cores }
    }

    /// The times up to the shortest, and on this computer up to its cores. Amdahl's law says nothing of what follows.
    pub fn gaining(&self) -> Vec<(f64, f64)> {
        let mut times = self.times();
        times.retain(|&(cores, _)| self.study.cluster.is_some() || cores <= self.study.cores.into());
        let shortest = times.iter().map(|&(_, time)| time).fold(f64::MAX, f64::min);
        times.truncate(times.iter().rposition(|&(_, time)| time == shortest).unwrap_or(0).max(1) + 1);
        times
    }

    /// It goes through the first point, and has the least squares of the others' relative errors.
    pub fn amdahl(&self) -> Option<Amdahl> {
        let times = self.gaining();
        let (&(first_cores, first_ms), others) = times.split_first().filter(|_| self.study.kind == Kind::Strong)?;
        let (mut above, mut below) = (0.0, 0.0);
        for &(cores, time) in others {
            let (ideal, found) = (first_cores / cores, time / first_ms);
            above += (found - ideal) * (1.0 - ideal) / (found * found);
            below += ((1.0 - ideal) / found).powi(2);
        }
        let stays = (below > 0.0).then(|| (above / below).clamp(0.0, 1.0))?;
        Some(Amdahl { serial_ms: stays * first_ms, parallel_ms: (1.0 - stays) * first_ms * first_cores })
    }
}

impl Amdahl {
    pub fn time_ms(self, cores: f64) -> f64 {
        self.serial_ms + self.parallel_ms / cores
    }

    /// Of the time on one core.
    pub fn serial_fraction(self) -> f64 {
        self.serial_ms / self.time_ms(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cluster::Cluster;

    fn study(kind: Kind, runs: &[(u32, u32, Option<f64>)]) -> Study {
        let sample = |&(ranks, threads, time): &(u32, u32, Option<f64>)| Sample {
            point: Point { ranks, size: None, variant: Variant { threads: Some(threads), ..Variant::default() } },
            time_ms: time.ok_or_else(Default::default),
        };
        Study { kind, cluster: Some(Cluster::DEFAULT), samples: runs.iter().map(sample).collect(), ..Study::default() }
    }

    #[test]
    fn the_fit_finds_the_serial_fraction_from_any_first_count_and_ignores_the_decline() {
        for counts in [&[1, 2, 4, 64][..], &[8, 16, 100], &[2, 3]] {
            let mut runs = Vec::from_iter(counts.iter().map(|&p| (p, 1, Some(40.0 * (0.05 + 0.95 / f64::from(p))))));
            runs.extend([(512, 1, None), (1024, 1, Some(39.0))]);
            let study = study(Kind::Strong, &runs);
            let fraction = series(&study).next().unwrap().amdahl().unwrap().serial_fraction();
            assert!((fraction - 0.05).abs() < 1e-12, "{counts:?}: {fraction}");
        }
    }

    #[test]
    fn all_thread_counts_share_a_base_and_a_failed_run_is_none() {
        let runs = [(1, 1, None), (2, 1, Some(60.0)), (64, 1, Some(4.0)), (4, 16, Some(3.0))];
        let values = |kind, measure| -> Vec<f64> {
            let of =
                |it: Series| Vec::from_iter(it.times().iter().map(|&(cores, time)| it.value(measure, cores, time)));
            series(&study(kind, &runs)).flat_map(of).collect()
        };
        assert_eq!(values(Kind::Strong, Measure::SpeedUp), [2.0, 30.0, 40.0]);
        assert_eq!(values(Kind::Strong, Measure::Efficiency), [1.0, 30.0 / 64.0, 40.0 / 64.0]);
        assert_eq!(values(Kind::Weak, Measure::Efficiency), [1.0, 15.0, 20.0]);
    }
}
