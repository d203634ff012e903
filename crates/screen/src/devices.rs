//! What is plugged into a machine: the tape, the printer and the recorders.

mod film;
mod printer;
mod wav;

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use zxbasic_console::{Block, Tape};
use zxbasic_interpreter::{Event, Machine, Picture, Stop};

use crate::error::{Error, printable};
use film::Film;
use printer::Printer;
use wav::Wav;

/// A writer, with the name that its errors should give.
struct Named<T> {
    path: PathBuf,
    writer: T,
}

impl<T> Named<T> {
    fn create(
        path: &Path,
        start: impl FnOnce(BufWriter<File>) -> io::Result<T>,
    ) -> Result<Self, Error> {
        let writer = File::create(path).map(BufWriter::new).and_then(start);
        Ok(Self {
            path: path.to_owned(),
            writer: writer.map_err(|error| Error::file(path, error))?,
        })
    }

    fn write(&mut self, write: impl FnOnce(&mut T) -> io::Result<()>) -> Result<(), Error> {
        write(&mut self.writer).map_err(|error| Error::file(&self.path, error))
    }

    fn finish(self, finish: impl FnOnce(T) -> io::Result<()>) -> Result<(), Error> {
        finish(self.writer).map_err(|error| Error::file(&self.path, error))
    }
}

/// The tape, the printer and the recorders of one session, however many runs it has.
pub struct Devices {
    tape: Box<dyn Tape>,
    printer: Option<Named<Printer>>,
    film: Option<Named<Film<BufWriter<File>>>>,
    wav: Option<Named<Wav<BufWriter<File>>>>,
    programs_saved: u64,
}

impl Devices {
    /// A tape and nothing else.
    pub fn new(tape: impl Tape + 'static) -> Self {
        Self { tape: Box::new(tape), printer: None, film: None, wav: None, programs_saved: 0 }
    }

    /// Records the screen as an animated GIF.
    pub fn record_gif(&mut self, path: &Path) -> Result<(), Error> {
        self.film = Some(Named::create(path, Film::new)?);
        Ok(())
    }

    /// Records the speaker as a WAV file.
    pub fn record_audio(&mut self, path: &Path) -> Result<(), Error> {
        self.wav = Some(Named::create(path, Wav::new)?);
        Ok(())
    }

    /// Attaches a printer. Its paper is a picture if `path` ends in `.png`, else text.
    pub fn print_to(&mut self, path: &Path) -> Result<(), Error> {
        self.printer = Some(Named::create(path, |file| Ok(Printer::new(file, path)))?);
        Ok(())
    }

    /// Completes every file, even if another fails. Call it however the session ended.
    pub fn finish(self, machine: &Machine) -> Result<(), Error> {
        let printer = self.printer.map_or(Ok(()), |printer| printer.finish(Printer::finish));
        let film =
            self.film.map_or(Ok(()), |film| film.finish(|film| film.finish(machine.picture())));
        let wav = self.wav.map_or(Ok(()), |wav| wav.finish(|wav| wav.finish(machine.clock())));
        printer.and(film).and(wav)
    }

    /// How many times `SAVE` has written the program.
    pub fn programs_saved(&self) -> u64 {
        self.programs_saved
    }

    pub(crate) fn attach_to(&self, machine: &mut Machine) {
        machine.attach_printer(self.printer.is_some());
    }

    /// Answers a machine that stopped for the tape. Returns what the user should be told.
    pub(crate) fn serve_tape(&mut self, stop: &Stop, machine: &mut Machine) -> Vec<String> {
        match stop {
            Stop::BlockWanted(wanted) => match self.tape.next_block(wanted) {
                Some(block) => machine.play_block(Some(&block.bytes), block.any_name),
                None => machine.play_block(None, false),
            },
            Stop::Save(file) => {
                let written = self.tape.save(file);
                // A ZX81 saves only programs; a Spectrum's header gives the type after its flag.
                let is_program =
                    !matches!(&file.blocks[..], [header, _] if header.get(1) != Some(&0));
                self.programs_saved += u64::from(written && is_program);
                machine.finish_save(written);
            }
            _ => return Vec::new(),
        }
        self.tape.take_messages().iter().map(|message| printable(message)).collect()
    }

    /// Passes an event to the device that it concerns.
    pub(crate) fn take(&mut self, event: &Event) -> Result<(), Error> {
        match (event, &mut self.printer, &mut self.wav) {
            (Event::Printed(row), Some(printer), _) => printer.write(|printer| printer.print(row)),
            (_, _, Some(wav)) => wav.write(|wav| wav.record(event)),
            _ => Ok(()),
        }
    }

    pub(crate) fn is_filming(&self) -> bool {
        self.film.is_some()
    }

    /// Films a picture that was on show for `time`.
    pub(crate) fn film(&mut self, picture: &Picture, time: Duration) -> Result<(), Error> {
        self.film.as_mut().map_or(Ok(()), |film| film.write(|film| film.add(picture, time)))
    }
}
