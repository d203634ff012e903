//! What a copy offers away from the checkout.

use std::io::Read;

use crate::sandbox::Sandbox;

#[test]
fn every_built_in_program_is_named_listed_and_played() {
    let sandbox = Sandbox::new();
    let table = sandbox.call("programs").out;
    let names: Vec<_> = table.lines().filter_map(|row| row.split(' ').next()).collect();
    assert_eq!(names, ["cardtrick", "magicnumbers", "numberjuggle2"]);
    for name in names {
        sandbox.call(&format!("list {name}")).exits(0).shows(" PRINT ").tells_nothing();
        sandbox.call(name).exits(3).tells("is waiting");
    }
    sandbox.call("cardtrik").exits(2).tells("cardtrick");
}

#[test]
fn a_file_wins_over_a_built_in_program() {
    let sandbox = Sandbox::new();
    sandbox.write("cardtrick", "10 PRINT \"mine\"");
    sandbox.call("cardtrick").prints("mine\n");
}

#[test]
fn help_completions_and_the_man_page_cover_the_commands() {
    let sandbox = Sandbox::new();
    for call in ["--help", "man", "completions bash", "completions zsh", "completions fish"] {
        sandbox.call(call).exits(0).shows("convert").shows("screenshot");
    }
    for command in ["", "run", "list", "convert"] {
        sandbox.call(&format!("{command} --help")).shows("Examples:");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("for-ever.bas", "10 PRINT RND: GO TO 10");
    for call in ["for-ever.bas", "list magicnumbers", "man", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = sandbox.command(call).stdout(writer).spawn().unwrap();
        let mut told = String::new();
        child.stderr.take().unwrap().read_to_string(&mut told).unwrap();
        assert_eq!((child.wait().unwrap().code(), told.as_str()), (Some(0), ""), "{call}");
    }
}
