//! The console's parts as calls that return when they are done, for a caller that owns the machine.

mod devices;
mod headless;
mod terminal;

pub use devices::Devices;
pub use headless::Headless;
pub use terminal::{Settings, Terminal};
