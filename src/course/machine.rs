//! How an address and a lesson write the machine that a program runs on, and its threads.

use crate::cluster::Cluster;
use crate::limits;

/// In an address.
const THIS_COMPUTER: &str = "none";

/// Of a `cluster` parameter: a machine's name, or its figures as JSON. The inner `None` is this computer.
pub fn from_parameter(text: &str) -> Option<Option<Cluster>> {
    let figures = || serde_json::from_str(text).ok().filter(|cluster: &Cluster| cluster.bad_figure().is_none());
    match text {
        THIS_COMPUTER | "0" => Some(None),
        "" | "1" => Some(Some(Cluster::DEFAULT)),
        name => Cluster::named(name).or_else(figures).map(Some),
    }
}

pub fn to_parameter(cluster: Option<Cluster>) -> String {
    let Some(cluster) = cluster else { return THIS_COMPUTER.into() };
    cluster.name().map_or_else(|| serde_json::to_string(&cluster).unwrap_or_default(), String::from)
}

/// The lines of a lesson that set them. It has all five figures, whatever their machine is called.
pub fn to_toml(cluster: Option<Cluster>, threads: Option<u32>) -> Vec<String> {
    let figures = cluster.map(|cluster| cluster.figures().map(|(name, value, ..)| format!("{name} = {value}")));
    let cluster = figures.map(|figures| format!("cluster = {{ {} }}", figures.join(", ")));
    cluster.into_iter().chain(threads.map(|threads| format!("threads = {threads}"))).collect()
}

/// For what was stored or sent.
pub fn is_sound(cluster: Option<Cluster>, threads: Option<u32>) -> bool {
    cluster.is_none_or(|cluster| cluster.bad_figure().is_none())
        && threads.is_none_or(|threads| (1..=limits::THREADS).contains(&threads))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gives_back_its_machine_and_refuses_an_impossible_one() {
        let own = Cluster { latency_us: 0.7, cores_per_node: 3, ..Cluster::DEFAULT };
        for cluster in Cluster::NAMED.map(|(_, cluster)| Some(cluster)).into_iter().chain([Some(own), None]) {
            assert_eq!(from_parameter(&to_parameter(cluster)), Some(cluster));
        }
        assert_eq!(from_parameter(r#"{"latencyUs":0.7,"coresPerNode":3}"#), Some(Some(own)));
        for text in ["cray", r#"{"latency":1}"#, r#"{"bandwidthGBs":0}"#, r#"{"coresPerNode":1.5}"#, "{"] {
            assert_eq!(from_parameter(text), None, "{text}");
        }
    }
}
