//! A parcel as a web page that plays it.

use super::Parcel;
use super::link::packed;

/// Where the template takes the engine, a space and the parcel.
const SLOT: &str = "<!--cargo-->";

impl Parcel {
    /// The player's `template`, with its WebAssembly `engine` and this program in it. Both go in as
    /// Base64, so nothing that a program says can become part of the page.
    pub fn to_page(&self, template: &str, engine: &[u8]) -> String {
        template.replacen(SLOT, &format!("{} {}", packed(engine), self.to_link()), 1)
    }
}
