//! The loop that runs a machine against the wall clock.

use std::time::{Duration, Instant};

use zxbasic_interpreter::{CLOCK_HZ, Ending, Machine, Stop, Wait};

use super::Terminal;
use super::input::{Input, write_failure};
use crate::devices::Devices;
use crate::error::Error;
use crate::key::Key;
use crate::sound::Speaker;
use crate::speed::{FRAME, Pace, Speed};
use crate::view::KeyHelp;

const KEYS: KeyHelp = &[("Esc", "BREAK"), ("Tab", "speed"), ("F2", "screenshot")];
/// T-states between looks at the wall clock: few enough that machine code, too, is back in time.
const SLICE: u64 = CLOCK_HZ;
/// A machine that waits for a key need wake only for FLASH.
const DOZE: Duration = Duration::from_millis(80);

impl Terminal {
    /// Runs a started machine, which has a live keyboard, to its end.
    pub fn run(&mut self, machine: &mut Machine, devices: &mut Devices) -> Result<Ending, Error> {
        machine.watch_screen(false);
        devices.attach_to(machine);
        self.report_releases(true)?;
        // No release will come for what was pressed before now.
        self.collect_input();
        for input in &mut self.typed_ahead {
            if let Input::Press(key, _) = *input {
                *input = Input::Typed(key);
            }
        }
        let ending = self.run_to_end(machine, devices)?;
        self.report_releases(false)?;
        Ok(ending)
    }

    fn report_releases(&self, wanted: bool) -> Result<(), Error> {
        if self.answers.key_releases {
            self.modes.report_releases(wanted).map_err(write_failure)
        } else {
            Ok(())
        }
    }

    fn run_to_end(
        &mut self,
        machine: &mut Machine,
        devices: &mut Devices,
    ) -> Result<Ending, Error> {
        // A frame's start, so that a short command is over before the next key is looked at.
        let now = Instant::now();
        let mut pace = self.pace(now.checked_sub(FRAME).unwrap_or(now), machine);
        loop {
            let frame_start = Instant::now();
            self.keyboard.feed(machine, frame_start);
            if let Some(ending) = self.advance(machine, devices, &mut pace, frame_start)? {
                for key in self.keyboard.finish(machine).into_iter().rev() {
                    self.typed_ahead.push_front(Input::Typed(key));
                }
                return Ok(ending);
            }

            let mut picture = machine.picture();
            if self.margin.speed != Speed::REAL {
                picture = self.flashing(picture).0;
            }
            let is_shown = self.show(picture, KEYS, devices)?;
            let mut wake = match (self.keyboard.asking, is_shown) {
                _ if self.keyboard.has_answer() => frame_start,
                (_, false) => self.next_frame,
                (true, true) => frame_start + DOZE,
                (false, true) if self.margin.speed == Speed::MAX => frame_start,
                (false, true) => self.next_frame.max(frame_start + FRAME),
            };
            while let Some(input) = self.next_input(wake)? {
                self.obey(input, machine, &mut pace);
                wake = frame_start;
            }
        }
    }

    /// Runs the machine until it has caught up with the wall clock, or for a frame if it cannot.
    fn advance(
        &mut self,
        machine: &mut Machine,
        devices: &mut Devices,
        pace: &mut Pace,
        now: Instant,
    ) -> Result<Option<Ending>, Error> {
        let factor = self.margin.speed.factor();
        // With no limit on speed, waiting for a key still goes by the wall clock.
        let mut goal = match factor {
            None if !self.keyboard.asking => u64::MAX,
            _ => machine.clock().saturating_add(pace.owed(now, machine.clock())),
        };
        while machine.clock() < goal && now.elapsed() < FRAME {
            let stop = machine.run((goal - machine.clock()).min(SLICE));
            for event in machine.take_events() {
                devices.take(&event)?;
                if let Some((speaker, factor)) = self.speaker.as_mut().zip(factor) {
                    speaker.play(&event, factor);
                }
            }
            self.keyboard.asking = matches!(stop, Stop::Idle(Wait::Input | Wait::Key));
            match stop {
                Stop::Ended(ending) => return Ok(Some(ending)),
                Stop::Idle(Wait::Input | Wait::Key) if factor.is_none() => break,
                stop => devices
                    .serve_tape(&stop, machine)
                    .iter()
                    .for_each(|message| self.notify(message)),
            }
            if factor.is_none() {
                goal = u64::MAX;
            }
        }
        if factor.is_none() {
            *pace = self.pace(Instant::now(), machine);
        }
        Ok(None)
    }

    fn obey(&mut self, input: Input, machine: &mut Machine, pace: &mut Pace) {
        match (input.key(), input) {
            (Some(key), _) if key.is_break() => {
                self.keyboard.finish(machine);
                self.speaker.as_mut().map(Speaker::hush);
                machine.break_in();
                // A machine that is ahead of the wall clock must not wait for it.
                *pace = self.pace(self.opened, machine);
            }
            (Some(Key::Tab), _) => {
                std::mem::swap(&mut self.margin.speed, &mut self.other_speed);
                self.speaker.as_mut().map(Speaker::hush);
                *pace = self.pace(Instant::now(), machine);
            }
            (_, Input::Press(key, at)) => self.keyboard.press(key, at),
            (_, Input::Typed(key)) => self.keyboard.type_ahead(key, Instant::now()),
            (_, Input::Paste(text)) => {
                text.chars().for_each(|sign| {
                    self.keyboard.type_ahead(Key::from_sign(sign), Instant::now())
                });
            }
            (_, Input::Release(key)) => self.keyboard.release(key),
            (_, Input::FocusLost) => self.keyboard.mark_released(|_| true),
            (_, Input::Resize | Input::Signal(_)) => {}
        }
    }

    fn pace(&self, since: Instant, machine: &Machine) -> Pace {
        Pace::new(self.margin.speed.factor().unwrap_or(1.0), since, machine.clock())
    }
}
