//! A program that has been edited and not saved.

use zxbasic_console::{Key, Next, Outcome, Speed};

use crate::host::{Host, Notebook};

#[test]
fn a_copy_is_kept_until_the_program_is_saved_or_given_up() {
    let notebook = Notebook::default();
    let mut host = Host::person("", Speed::MAX, notebook.clone());
    host.type_in("10 REM\r").wait(500);
    assert_eq!(notebook.1.borrow().as_deref(), Some("10 REM\n"));
    host.type_in("SAVE \"p\"\ry").wait(500);
    assert_eq!(*notebook.1.borrow(), None);
    host.type_in("20 REM\r").wait(500);
    assert_eq!(host.type_in("QUIT\rQUIT\r").wait(500), Some(Next::Done(Outcome::Left)));
    assert_eq!(*notebook.1.borrow(), None);
}

#[test]
fn the_warning_comes_again_after_any_other_command() {
    let mut host = Host::person("", Speed::MAX, Notebook::default());
    host.type_in("10 REM\r");
    for command in ["PRINT 1", "HELP", "VARS", "LIST"] {
        assert_eq!(host.press(Key::Control('d')).wait(200), None);
        host.type_in(command).type_in("\r").wait(200);
    }
}

#[test]
fn recover_undoes_new() {
    let mut host = Host::person("", Speed::MAX, Notebook::default());
    host.type_in("10 REM mine\rNEW\r").wait(500);
    assert!(host.scene().notice.as_ref().unwrap().contains("RECOVER"));
    host.type_in("RECOVER\r").wait(500);
    assert_eq!((host.rows()[0].trim(), &host.scene().notice), ("10>REM mine", &None));
}
