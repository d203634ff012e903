use super::*;

#[derive(Default)]
struct Keys {
    down: Vec<u8>,
    unread: bool,
    clock: u64,
}

impl Socket for Keys {
    fn down(&mut self, code: u8) {
        self.down.push(code);
        self.unread = true;
    }

    fn up(&mut self, code: u8) {
        self.down.retain(|&down| down != code);
    }

    fn withdraw(&mut self, code: u8) {
        self.up(code);
    }

    fn hold_back(&mut self, _: bool) {}

    fn is_unread(&self) -> bool {
        self.unread
    }

    fn tstates(&self) -> u64 {
        self.clock
    }
}

/// Plays a frame for each word of `script`: its letters are pressed, or released if they are
/// capitals, and the program looks at the keyboard unless the word has a `#`. Gives what it saw.
fn seen(reports_releases: bool, script: &str) -> String {
    let (mut keyboard, mut keys) =
        (Keyboard { reports_releases, ..Keyboard::default() }, Keys::default());
    let mut now = Duration::ZERO;
    let mut looks = Vec::new();
    for word in script.split(' ') {
        for letter in word.chars().filter(char::is_ascii_alphabetic) {
            match letter.is_ascii_uppercase() {
                true => keyboard.release(Key::Sign(letter.to_ascii_lowercase())),
                false => keyboard.press(Key::Sign(letter), now),
            }
        }
        keyboard.feed(&mut keys, now);
        if !word.contains('#') {
            keys.unread = false;
            looks.push(if keys.down.is_empty() {
                "-".into()
            } else {
                String::from_utf8(keys.down.clone()).unwrap()
            });
        }
        keys.clock += CLOCK_HZ / 50;
        now += Duration::from_millis(20);
    }
    looks.join(" ")
}

#[test]
fn a_press_is_held_for_a_tenth_of_a_second() {
    assert_eq!(seen(false, "a . . . . . ."), "a a a a a - -");
}

#[test]
fn a_press_waits_until_it_is_read() {
    assert_eq!(seen(false, "a# # # # # # # # . . . . . ."), "a a a a a -");
}

#[test]
fn auto_repeat_extends_a_press() {
    assert_eq!(seen(false, "a . a . a . . . . ."), "a a a a a a a a a -");
}

#[test]
fn auto_repeat_does_not_pile_up_while_the_program_is_busy() {
    let script = "a# # # # # # # # # # a# a# a# a# a# a# a# a# . . . . . . . . . . . . . .";
    assert_eq!(seen(false, script), "a a a a a - - a a a a a - -");
}

#[test]
fn typing_ahead_gives_each_key_with_a_gap_between() {
    assert_eq!(seen(false, "abb . . . . . . . . . . . . . ."), "a a a a a - - b b b b b - - b");
}

#[test]
fn reported_keys_follow_the_fingers() {
    assert_eq!(seen(true, "a . . . . . a b . A B"), "a a a a a a a ab ab b -");
}

#[test]
fn a_release_with_another_shift_still_counts() {
    assert_eq!(seen(true, "a . . Z"), "a a a -");
}

#[test]
fn unread_keys_are_handed_back() {
    let (mut keyboard, mut keys, now) = (Keyboard::default(), Keys::default(), Duration::ZERO);
    let typed = [Key::Sign('a'), Key::Control('d')];
    typed.into_iter().for_each(|key| keyboard.press(key, now));
    keyboard.feed(&mut keys, now);
    assert_eq!(keyboard.finish(&mut keys), typed);
    assert!(keys.down.is_empty());
}
