//! Plays samples through the system's audio.

#[cfg_attr(target_os = "linux", path = "sound/pulse.rs")]
#[cfg_attr(any(target_os = "macos", windows), path = "sound/native.rs")]
#[cfg(any(target_os = "linux", target_os = "macos", windows))]
mod system;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use zxbasic_console::SAMPLE_RATE;

/// The device is let go after this much silence, so that waiting costs nothing.
const LINGER: Duration = Duration::from_secs(5);
/// A device that takes no samples must not make them pile up. The longest `BEEP` is 10 seconds.
const LONGEST_QUEUE: usize = 11 * SAMPLE_RATE as usize;

/// Samples on their way to the device.
#[derive(Clone, Default)]
struct Queue(Arc<Mutex<VecDeque<i16>>>);

impl Queue {
    fn lock(&self) -> MutexGuard<'_, VecDeque<i16>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Plays through the system's audio, which it opens at the first note. With no device it is silent.
/// It never holds the machine up: time is kept by the clock, not by the sound.
#[derive(Default)]
pub(crate) struct Speaker {
    queue: Queue,
    player: Option<(JoinHandle<()>, Instant)>,
}

impl Speaker {
    pub(crate) fn play(&mut self, samples: &[i16]) {
        let mut queue = self.queue.lock();
        let room = LONGEST_QUEUE.saturating_sub(queue.len());
        queue.extend(samples.iter().take(room));
        drop(queue);

        // A player that ended early found no device, and is not worth replacing at every note.
        let is_over = |(player, since): &(JoinHandle<()>, Instant)| {
            player.is_finished() && since.elapsed() > LINGER
        };
        if self.player.as_ref().is_none_or(is_over) {
            let queue = self.queue.clone();
            self.player = thread::Builder::new()
                .spawn(move || play(&queue))
                .ok()
                .map(|player| (player, Instant::now()));
        } else if self.player.as_ref().is_some_and(|(player, _)| player.is_finished()) {
            self.hush();
        }
    }

    /// Cuts short whatever is sounding.
    pub(crate) fn hush(&mut self) {
        self.queue.lock().clear();
    }
}

/// Keeps the device open until there has been nothing to play for a while.
fn play(queue: &Queue) {
    let heard = Arc::new(Mutex::new(Instant::now()));
    let (samples, last_sound) = (queue.clone(), Arc::clone(&heard));
    let fill = move |buffer: &mut [i16]| {
        let mut samples = samples.lock();
        if !samples.is_empty() {
            *last_sound.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        }
        buffer.fill_with(|| samples.pop_front().unwrap_or(0));
    };
    if let Some(_stream) = system::open(fill) {
        let silence = || heard.lock().unwrap_or_else(PoisonError::into_inner).elapsed();
        while let Some(rest) = LINGER.checked_sub(silence()) {
            thread::sleep(rest);
        }
    }
    queue.lock().clear();
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
mod system {
    /// Other systems are silent.
    pub(super) fn open(_fill: impl FnMut(&mut [i16])) -> Option<()> {
        None
    }
}
