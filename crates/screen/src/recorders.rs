//! The files that follow a run: the printer's paper, the film, the sound and the trace.

mod film;
mod printer;
mod psg;
mod wav;

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zxbasic_console::{Output, Sockets};
use zxbasic_interpreter::{CLOCK_HZ, Event, Machine};

use crate::error::Error;
use crate::screenshot::has_extension;
use film::Film;
use printer::Printer;
use psg::Psg;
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

/// The printer and the recorders of one console, however many runs it has.
#[derive(Default)]
pub struct Recorders {
    printer: Option<Named<Printer>>,
    film: Option<Named<Film<BufWriter<File>>>>,
    trace: Option<Named<BufWriter<File>>>,
    wav: Option<Named<Wav<BufWriter<File>>>>,
    psg: Option<Named<Psg<BufWriter<File>>>>,
}

impl Recorders {
    /// Records the screen as an animated GIF.
    #[inline(never)] // Or else every run pays for the stack that this needs.
    pub fn record_gif(&mut self, path: &Path) -> Result<(), Error> {
        self.film = Some(Named::create(path, Film::new)?);
        Ok(())
    }

    /// Records `machine`'s sound: the writes to its chip if `path` ends in `.psg`, else a WAV file.
    #[inline(never)] // The same.
    pub fn record_sound(&mut self, path: &Path, machine: &Machine) -> Result<(), Error> {
        if has_extension(path, "psg") {
            self.psg = Some(Named::create(path, |file| Psg::new(file, machine.frame_length()))?);
        } else {
            self.wav = Some(Named::create(path, |file| Wav::new(file, machine.clock_hz()))?);
        }
        Ok(())
    }

    /// Records a 48K Spectrum's speaker as a WAV file.
    pub fn record_audio(&mut self, path: &Path) -> Result<(), Error> {
        self.wav = Some(Named::create(path, |file| Wav::new(file, CLOCK_HZ))?);
        Ok(())
    }

    /// Attaches a printer. Its paper is a picture if `path` ends in `.png`, else text.
    pub fn print_to(&mut self, path: &Path) -> Result<(), Error> {
        self.printer = Some(Named::create(path, |file| Ok(Printer::new(file, path)))?);
        Ok(())
    }

    /// Writes a row for each statement.
    pub fn trace_to(&mut self, path: &Path) -> Result<(), Error> {
        self.trace = Some(Named::create(path, Ok)?);
        Ok(())
    }

    /// Whether the sound chip's writes are being recorded, and there have been none.
    pub fn has_empty_psg(&self) -> bool {
        self.psg.as_ref().is_some_and(|psg| psg.writer.is_empty())
    }

    /// Completes every file, even if another fails. Call it however the last run ended.
    pub fn finish(self, machine: &Machine) -> Result<(), Error> {
        let printer = self.printer.map_or(Ok(()), |printer| printer.finish(Printer::finish));
        let film =
            self.film.map_or(Ok(()), |film| film.finish(|film| film.finish(machine.picture())));
        let wav = self.wav.map_or(Ok(()), |wav| wav.finish(|wav| wav.finish(machine.clock())));
        let psg = self.psg.map_or(Ok(()), |psg| psg.finish(|psg| psg.finish(machine.clock())));
        let trace = self.trace.map_or(Ok(()), |trace| trace.finish(|mut file| file.flush()));
        printer.and(film).and(wav).and(psg).and(trace)
    }

    /// What a console must send for them.
    pub fn sockets(&self) -> Sockets {
        let mut sockets = Sockets::default();
        (sockets.camera, sockets.printer) = (self.film.is_some(), self.printer.is_some());
        sockets.trace = self.trace.is_some();
        sockets
    }

    /// Passes an output to the recorder that it concerns.
    pub(crate) fn take(&mut self, output: &Output) -> Result<(), Error> {
        match (output, self) {
            (Output::Film(picture, time), Self { film: Some(film), .. }) => {
                film.write(|film| film.add(picture, *time))
            }
            (Output::Event(Event::Printed(row)), Self { printer: Some(printer), .. }) => {
                printer.write(|printer| printer.print(row))
            }
            (Output::Event(event), Self { psg: Some(psg), .. }) => {
                psg.write(|psg| psg.record(event))
            }
            (Output::Event(event), Self { wav: Some(wav), .. }) => {
                wav.write(|wav| wav.record(event))
            }
            (Output::Trace(rows), Self { trace: Some(trace), .. }) => {
                trace.write(|file| file.write_all(rows.as_bytes()))
            }
            _ => Ok(()),
        }
    }
}
