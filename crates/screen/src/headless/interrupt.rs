//! Ctrl-C in a headless run is BREAK, so that the run still ends with its report and its files.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

struct Flags {
    pressed: Arc<AtomicBool>,
    /// Whether SIGINT ends the process as usual: when nothing would notice it, and the second time.
    is_fatal: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags { pressed: Arc::default(), is_fatal: Arc::new(true.into()) };
    #[cfg(unix)]
    {
        use signal_hook::{consts::SIGINT, flag};
        // If this fails, Ctrl-C merely keeps its usual meaning.
        let _ = flag::register_conditional_default(SIGINT, Arc::clone(&flags.is_fatal))
            .and_then(|_| flag::register(SIGINT, Arc::clone(&flags.is_fatal)))
            .and_then(|_| flag::register(SIGINT, Arc::clone(&flags.pressed)));
    }
    flags
});

/// While this lives, one Ctrl-C is noted instead of ending the process.
pub(super) struct Interrupt(());

impl Interrupt {
    pub(super) fn catch() -> Self {
        FLAGS.pressed.store(false, Ordering::SeqCst);
        FLAGS.is_fatal.store(false, Ordering::SeqCst);
        Self(())
    }

    pub(super) fn is_pressed(&self) -> bool {
        FLAGS.pressed.load(Ordering::SeqCst)
    }

    /// Does something that may block for ever, during which Ctrl-C ends the process.
    pub(super) fn excepting<T>(&self, wait: impl FnOnce() -> T) -> T {
        let before = FLAGS.is_fatal.swap(true, Ordering::SeqCst);
        let result = wait();
        FLAGS.is_fatal.store(before, Ordering::SeqCst);
        result
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        FLAGS.is_fatal.store(true, Ordering::SeqCst);
    }
}
