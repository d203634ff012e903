//! Runs wasm-bindgen. As a library its version follows `Cargo.lock`, and nothing need be installed.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give the .wasm file and a folder for its bindings".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("zxbasic").web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?)
}
