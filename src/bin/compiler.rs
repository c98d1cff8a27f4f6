//! The compiler's worker. `www/compiler.js` calls it in the browser, and `tools/build/lessons.mjs` in Node.

#[cfg(target_arch = "wasm32")]
mod exports {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    pub async fn serve(order: Vec<u8>, post: js_sys::Function) -> Result<(), JsError> {
        mpilab::toolchain::serve(&order, &post).await
    }

    #[wasm_bindgen(js_name = compileAhead)]
    pub async fn compile_ahead(files: JsValue, bundles: JsValue) -> Result<Vec<JsValue>, JsError> {
        let (name, content) = mpilab::toolchain::compile_ahead(files, bundles).await?;
        Ok(vec![name.into(), js_sys::Uint8Array::from(&content[..]).into()])
    }

    #[wasm_bindgen(js_name = recordAhead)]
    pub async fn record_ahead(
        job: JsValue,
        start_rank: js_sys::Function,
        prebuilt: Vec<u8>,
        counts: Vec<u32>,
    ) -> Result<Vec<u8>, JsError> {
        mpilab::job::record_ahead(job.unchecked_ref(), start_rank, &prebuilt, &counts).await
    }
}

fn main() {
    #[cfg(target_arch = "wasm32")]
    console_error_panic_hook::set_once();
}
