//! A signal in a headless run is BREAK, so that the run still ends with its report and its files.

use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// The number of the signal that has come, or 0.
type Caught = AtomicI32;

/// Whoever is ready to notice a signal, and whether to notice more than Ctrl-C.
static CATCHER: Mutex<(Weak<Caught>, bool)> = Mutex::new((Weak::new(), false));

/// While this lives, a signal is noted instead of ending the process.
pub(super) struct Interrupt(Arc<Caught>);

impl Interrupt {
    /// Catches SIGINT and, if `all`, SIGTERM, SIGHUP and SIGQUIT.
    pub(super) fn catch(all: bool) -> Self {
        let caught = Arc::default();
        *CATCHER.lock().unwrap_or_else(PoisonError::into_inner) = (Arc::downgrade(&caught), all);
        #[cfg(unix)]
        unix::listen(all);
        Self(caught)
    }

    pub(super) fn signal(&self) -> Option<i32> {
        Some(self.0.load(Ordering::SeqCst)).filter(|&number| number != 0)
    }
}

#[cfg(unix)]
mod unix {
    use std::sync::atomic::Ordering;
    use std::sync::{LazyLock, PoisonError};
    use std::thread;
    use std::time::{Duration, Instant};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::{Handle, Signals};
    use signal_hook::low_level::emulate_default_handler;

    use super::CATCHER;

    /// `timeout` sends its signal twice at once, which is no sign of impatience.
    const ECHO: Duration = Duration::from_millis(250);
    /// A run that cannot end, because nobody reads its output, is given up after this long.
    const PATIENCE: Duration = Duration::from_secs(10);

    /// If this fails, the signals merely keep their usual meanings.
    pub(super) fn listen(all: bool) {
        static LISTENER: LazyLock<Option<Handle>> = LazyLock::new(|| {
            let signals = Signals::new([SIGINT]).ok()?;
            let handle = signals.handle();
            thread::Builder::new().spawn(|| pass_on(signals)).ok().map(|_| handle)
        });
        if let (Some(listener), true) = (&*LISTENER, all) {
            _ = [SIGTERM, SIGHUP, SIGQUIT].into_iter().try_for_each(|it| listener.add_signal(it));
        }
    }

    fn pass_on(mut signals: Signals) {
        let mut first_came = Instant::now();
        for signal in &mut signals {
            let (catcher, all) = CATCHER.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let caught = catcher.upgrade().filter(|_| all || signal == SIGINT);
            match caught.map(|caught| caught.swap(signal, Ordering::SeqCst)) {
                Some(0) => {
                    first_came = Instant::now();
                    _ = thread::Builder::new().spawn(move || {
                        thread::sleep(PATIENCE);
                        catcher.upgrade().map(|_| emulate_default_handler(signal))
                    });
                }
                Some(_) if first_came.elapsed() < ECHO => {}
                _ => _ = emulate_default_handler(signal),
            }
        }
    }
}
