//! Reads lessons and writes zips: for the page on first need, and for `tools/build/course.mjs` in Node.

#[cfg(target_arch = "wasm32")]
mod exports {
    use mpilab::course::lesson::Lesson;
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub fn serve(order: &[u8]) -> Result<Vec<u8>, JsError> {
        Ok(mpilab::course::formats::serve(order)?)
    }

    /// A lesson as the site publishes it, from its files in JSON.
    #[wasm_bindgen(js_name = readAhead)]
    pub fn read_ahead(files: &str) -> Result<Vec<u8>, JsError> {
        let lesson =
            Lesson::read(&serde_json::from_str(files)?).map_err(|fault| JsError::new(&format!("{fault:?}")))?;
        Ok(postcard::to_stdvec(&lesson)?)
    }
}

fn main() {
    #[cfg(target_arch = "wasm32")]
    console_error_panic_hook::set_once();
}
