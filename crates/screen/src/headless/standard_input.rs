//! Standard input, with a wait for it that a signal cuts short.

use std::io::{self, BufRead, Read, StdinLock};
use std::sync::mpsc;
use std::thread;

use super::LONGEST_SLEEP;
use super::interrupt::Interrupt;

/// It reads through the standard library's own buffer, so that whoever reads next loses nothing.
pub(super) struct StandardInput<'a> {
    /// How many bytes that buffer is known to have.
    ready: &'a mut usize,
    interrupt: &'a Interrupt,
    lock: Option<StdinLock<'static>>,
}

impl<'a> StandardInput<'a> {
    pub(super) fn new(ready: &'a mut usize, interrupt: &'a Interrupt) -> Self {
        Self { ready, interrupt, lock: None }
    }

    /// A read cannot be called off, so another thread makes it.
    fn wait(&mut self) -> io::Result<usize> {
        self.lock = None;
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new()
            .spawn(move || sender.send(io::stdin().lock().fill_buf().map(<[u8]>::len)))?;
        while self.interrupt.signal().is_none() {
            if let Ok(ready) = receiver.recv_timeout(LONGEST_SLEEP) {
                return ready;
            }
        }
        Err(io::Error::other("interrupted"))
    }
}

impl BufRead for StandardInput<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if *self.ready == 0 {
            *self.ready = self.wait()?;
        }
        match *self.ready {
            0 => Ok(&[]),
            _ => self.lock.get_or_insert_with(|| io::stdin().lock()).fill_buf(),
        }
    }

    fn consume(&mut self, count: usize) {
        self.lock.iter_mut().for_each(|lock| lock.consume(count));
        *self.ready = self.ready.saturating_sub(count);
    }
}

impl Read for StandardInput<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
