//! What the ROM does when a run ends with a report.

use super::print::print_at_once;
use super::sound_chip::{ALL_OFF, MIXER};
use super::sysvars::*;
use super::{Spectrum, display, streams};
use crate::Report;
use crate::report::Fault;
use crate::state::State;

impl Spectrum {
    pub(super) fn show_report(&mut self, state: &mut State, fault: Fault) -> Report {
        if self.variant.report_silences_chip {
            self.ula.chip.set(state, MIXER, ALL_OFF);
        }
        if state.ram.has(FLAGS2, PRINTER_BUFFER_USED) {
            self.with_printer(state, |_, state| display::print_buffer(state));
        }
        // A program that ends well gives whatever report has been POKEd into ERR NR.
        let fault =
            if fault == Fault::OK { Fault(state.ram[ERR_NR].wrapping_add(1)) } else { fault };
        let location = state.run.position.location;
        let report = Report {
            is_terse: false,
            fault,
            wording: (self.variant.wording)(fault),
            line: location.reported_line(),
            statement: location.statement,
            by_break: false,
        };
        state.set_defadd(0);
        let ram = &mut state.ram;
        ram.set(ERR_NR, fault.0.wrapping_sub(1));
        ram.write_each([(DEFADD, 0), (streams::entry(0), streams::FIRST_STREAMS[3])]);
        // The ROM notes a direct command too, after which CONTINUE jumps to itself for ever.
        let resume = state.run.detour.unwrap_or(if fault == Fault::STOP {
            location.following()
        } else {
            location
        });
        if fault != Fault::OK && !resume.is_direct() {
            ram.set_word(OLDPPC, resume.line);
            ram.set(OSPPC, resume.statement);
        }
        display::clear_lower(state, &self.ula);
        state.ram.switch(TV_FLAG, CLEAR_LOWER_AT_KEY, true);
        // Only a POKE could keep the report from fitting, and the host has it in any case.
        _ = print_at_once(state, &self.ula, report.to_string().as_bytes());
        report
    }
}
