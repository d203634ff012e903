//! Takes what the host does to a running machine, and notes it for a replay.

use super::Executor;
use crate::diary::{Act, Deed};

impl Executor {
    pub(crate) fn act(&mut self, deed: Deed) {
        let (moment, act) = (self.moment(), Act(deed));
        self.undergo(&act);
        if let Some(diary) = &mut self.diary {
            diary.push((moment, act));
        }
    }

    pub(crate) fn undergo(&mut self, Act(deed): &Act) {
        let keys = &mut self.state.keys;
        match *deed {
            Deed::ScriptKey(key) => keys.queue(key),
            Deed::EndScript => keys.end_script(),
            Deed::KeyDown(key) => {
                keys.press(key);
                if keys.is_on_keyboard(key) {
                    self.model.note_press(&mut self.state, key);
                }
            }
            Deed::KeyUp(key) => keys.release(key),
            Deed::WithdrawKey(key) => keys.withdraw(key),
            Deed::HoldKeysBack(hold) => keys.hold_back(hold),
            Deed::LiftKeys if keys.is_scripted() => {}
            Deed::LiftKeys => {
                keys.begin_run();
                keys.hold_back(false);
            }
            Deed::AnswerTape(ref answer) => self.model.answer_tape(answer.clone()),
            Deed::Break => self.break_is_pending = !self.has_ended(),
            Deed::SetVariables(ref bytes) => _ = self.state.variables.read_back(bytes),
        }
    }
}
