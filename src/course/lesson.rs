//! The lessons that come with the lab.

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// Its name in an address.
    pub id: String,
    /// Markdown that opens with its title.
    pub text: String,
    /// By name.
    pub files: Vec<(String, Vec<u8>)>,
}

macro_rules! built_in {
    ($id:literal) => {
        Lesson {
            id: $id.into(),
            text: include_str!(concat!("../../assets/lessons/", $id, "/lesson.md")).into(),
            files: vec![(
                concat!($id, ".c").into(),
                include_bytes!(concat!("../../assets/lessons/", $id, "/", $id, ".c")).into(),
            )],
        }
    };
}

impl Lesson {
    pub fn all() -> Vec<Lesson> {
        vec![built_in!("reduce"), built_in!("scatter"), built_in!("maxloc")]
    }

    pub fn title(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }
}
