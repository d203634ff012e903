//! Runs a machine against the host's time, a frame after another.

use std::time::Duration;

use zxbasic_interpreter::{CLOCK_HZ, Ending, Event, Machine, Stop, Wait};

use super::{Aftermath, Seat, flashing};
use crate::cassette::Cassette;
use crate::debugger::Debugger;
use crate::host::{Input, KeyHelp, Next, Output, difference};
use crate::key::Key;
use crate::speed::{FRAME, Pace, Speed};

const KEYS: KeyHelp = &[("Esc", "BREAK"), ("Tab", "speed"), ("F2", "screenshot")];
const DEBUGGER_KEYS: KeyHelp =
    &[("Esc", "BREAK"), ("Tab", "speed"), ("F2", "screenshot"), ("F5", "debug")];
/// A step that takes longer than this is probably waiting for the keys.
const USUAL_STEP: Duration = Duration::from_millis(500);
/// T-states in one step: few enough that machine code, too, is back in time.
const SLICE: u64 = CLOCK_HZ;
/// A machine that waits for a key need wake only for FLASH.
const DOZE: Duration = Duration::from_millis(80);

/// How far a run has got.
#[derive(Clone, Copy)]
pub(super) enum Run {
    /// The host has been told, and may begin to report releases.
    Announced,
    InFrame(Pace, Frame),
    BetweenFrames(Pace),
}

/// A spell in which the machine catches up with the time, and no key moves.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    start: Duration,
    /// What the machine's clock should read at its end.
    goal: u64,
}

impl Seat {
    /// Runs a started machine, which has a live keyboard, to its end.
    pub fn run(
        &mut self,
        now: Duration,
        machine: &mut Machine,
        cassette: &mut Cassette,
    ) -> Next<Ending> {
        let next = self.debug(now, machine, cassette, &mut Debugger::default());
        next.and_then(|ending| ending.map_or(Next::At(now), Next::Done))
    }

    /// The same, or until the debugger brings it to rest, which gives no ending.
    pub(crate) fn debug(
        &mut self,
        now: Duration,
        machine: &mut Machine,
        cassette: &mut Cassette,
        debugger: &mut Debugger,
    ) -> Next<Option<Ending>> {
        let (pace, mut frame) = match self.run.take() {
            None => return self.announce_run(now, machine),
            Some(Run::Announced) => {
                self.forget_fingers();
                self.keys_kept_until = if debugger.is_stepping() { now + USUAL_STEP } else { now };
                // So that a short command is over before the next key is looked at.
                self.begin_frame(now, machine, self.pace(now, machine).a_frame_ahead())
            }
            Some(Run::InFrame(pace, frame)) => (pace, frame),
            Some(Run::BetweenFrames(mut pace)) => {
                while !debugger.is_pausing()
                    && (now >= self.keys_kept_until || self.keyboard.asking)
                    && let Some(input) = self.typed_ahead.pop_front()
                {
                    self.obey(now, input, machine, debugger, &mut pace);
                }
                self.begin_frame(now, machine, pace)
            }
        };
        if machine.clock() >= frame.goal || now >= frame.start + FRAME {
            let keys = if debugger.keeps_history() { DEBUGGER_KEYS } else { KEYS };
            return self.end_frame(now, machine, pace, frame, keys);
        }

        let stop = debugger.run(now, machine, (frame.goal - machine.clock()).min(SLICE));
        self.pass_on_events(now, machine);
        self.keyboard.asking = matches!(stop, Stop::Idle(Wait::Input | Wait::Key));
        self.is_at_input = stop == Stop::Idle(Wait::Input);
        match stop {
            Stop::Ended(ending) => return self.end_run(machine, ending),
            Stop::Halted => return self.interrupt_run(),
            Stop::Budget | Stop::Idle(Wait::Input | Wait::Key | Wait::Time) => {}
            stop => match cassette.serve(stop, machine) {
                Ok(messages) => messages.into_iter().for_each(|message| self.notify(now, message)),
                Err(error) => return Next::Failed(error),
            },
        }
        if self.speed == Speed::MAX {
            frame.goal = if self.keyboard.asking { 0 } else { u64::MAX };
        }
        self.run = Some(Run::InFrame(pace, frame));
        Next::At(now)
    }

    fn announce_run(&mut self, now: Duration, machine: &mut Machine) -> Next<Option<Ending>> {
        if self.keyboard.is_ahead_of(machine) {
            self.keyboard.finish(machine);
        }
        machine.watch_screen(false);
        machine.attach_printer(self.sockets.printer);
        self.outputs.push(Output::Running(true));
        (self.run, self.aftermath) = (Some(Run::Announced), Aftermath::default());
        Next::At(now)
    }

    /// No release will come for what was pressed before the run.
    fn forget_fingers(&mut self) {
        for input in &mut self.typed_ahead {
            if let Input::Press(key, _) = *input {
                *input = Input::Typed(key);
            }
        }
    }

    fn end_run(&mut self, machine: &mut Machine, ending: Ending) -> Next<Option<Ending>> {
        for key in self.keyboard.finish(machine).into_iter().rev() {
            self.typed_ahead.push_front(Input::Typed(key));
        }
        self.outputs.push(Output::Running(false));
        Next::Done(Some(ending))
    }

    /// The keys stay as the program has them, but no release will be heard of.
    fn interrupt_run(&mut self) -> Next<Option<Ending>> {
        self.keyboard.mark_released(|_| true);
        self.outputs.push(Output::Running(false));
        Next::Done(None)
    }

    fn begin_frame(
        &mut self,
        now: Duration,
        machine: &mut Machine,
        mut pace: Pace,
    ) -> (Pace, Frame) {
        self.keyboard.feed(machine, now);
        // With no limit on speed, waiting for a key still goes by the host's time.
        let goal = match self.speed {
            Speed::MAX if !self.keyboard.asking => u64::MAX,
            _ => machine.clock().saturating_add(pace.owed(now, machine.clock())),
        };
        (pace, Frame { start: now, goal })
    }

    fn end_frame(
        &mut self,
        now: Duration,
        machine: &Machine,
        pace: Pace,
        frame: Frame,
        keys: KeyHelp,
    ) -> Next<Option<Ending>> {
        let speed = self.speed;
        let pace = if speed == Speed::MAX { self.pace(now, machine) } else { pace };
        self.run = Some(Run::BetweenFrames(pace));
        let picture = || match speed {
            Speed::REAL => machine.picture(),
            _ => flashing(machine.picture(), now),
        };
        self.is_at_prompt &= machine.position().0 == 0;
        let is_shown = self.show(now, picture, keys);
        Next::At(match (self.keyboard.asking, is_shown) {
            _ if self.keyboard.has_answer() || !self.typed_ahead.is_empty() => now,
            (_, false) => self.next_frame,
            (true, true) => frame.start + DOZE,
            (false, true) if speed == Speed::MAX => now,
            (false, true) => self.next_frame.max(frame.start + FRAME),
        })
    }

    fn pass_on_events(&mut self, now: Duration, machine: &mut Machine) {
        let events = machine.take_events();
        if let Some((speaker, factor)) = self.speaker.as_mut().zip(self.speed.factor()) {
            let samples = speaker.play(now, machine, &events, factor);
            self.outputs.extend((!samples.is_empty()).then_some(Output::Sound(samples)));
        }
        for event in events {
            match event {
                Event::Difference { line, what } => self.notify(now, difference(line, what)),
                event => self.outputs.push(Output::Event(event)),
            }
        }
    }

    fn obey(
        &mut self,
        now: Duration,
        input: Input,
        machine: &mut Machine,
        debugger: &mut Debugger,
        pace: &mut Pace,
    ) {
        match (input.key(), input) {
            (Some(key), _) if key.is_break() => {
                self.keyboard.finish(machine);
                self.hush();
                machine.break_in();
                // A machine that is ahead of the time must not wait for it.
                *pace = self.pace(now, machine).a_frame_ahead();
            }
            (Some(key), _) if key.is_pause() && debugger.keeps_history() => {
                self.hush();
                debugger.pause(machine);
                *pace = self.pace(now, machine).a_frame_ahead();
            }
            (Some(Key::Function(_)), _) => {}
            (Some(Key::Tab), _) => {
                std::mem::swap(&mut self.speed, &mut self.other_speed);
                self.hush();
                *pace = self.pace(now, machine);
            }
            (_, Input::Press(key, at)) => {
                if !self.is_at_input {
                    self.aftermath.note_tap(key, at);
                }
                self.keyboard.press(key, at);
            }
            (_, Input::Typed(key)) => self.keyboard.type_ahead(key, now),
            (_, Input::Paste(text)) => {
                text.chars().for_each(|sign| self.keyboard.type_ahead(Key::from_sign(sign), now));
            }
            (_, Input::Release(key)) => self.keyboard.release(key),
            (_, Input::FocusLost) => self.keyboard.mark_released(|_| true),
            _ => {}
        }
    }

    /// Ends the frame, whose goal was for the old speed.
    pub(crate) fn set_speed(&mut self, now: Duration, speed: Speed, machine: &Machine) {
        if speed != self.speed {
            self.other_speed = std::mem::replace(&mut self.speed, speed);
            self.hush();
            if let Some(Run::InFrame(..) | Run::BetweenFrames(_)) = self.run {
                self.run = Some(Run::BetweenFrames(self.pace(now, machine)));
            }
        }
    }

    fn hush(&mut self) {
        if let Some(speaker) = &mut self.speaker {
            speaker.hush();
            self.outputs.push(Output::Hush);
        }
    }

    fn pace(&self, now: Duration, machine: &Machine) -> Pace {
        Pace::new(
            self.speed.factor().unwrap_or(1.0) * machine.clock_hz() as f64,
            now,
            machine.clock(),
        )
    }
}
