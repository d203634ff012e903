//! The `unpack` command.

use std::path::PathBuf;
use std::process::ExitCode;

use zxbasic_console::parts::bitmap::Bitmap;
use zxbasic_document::NoProgram;
use zxbasic_interpreter::Picture;

use crate::failure::Failure;
use crate::{atomic, input, open, output, overwriting, write};

const EXAMPLES: &str = "\
Example:
  zxbasic unpack game.tzx -o game
  zxbasic pack -o mended.tap game";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A tape, disk, snapshot or archive, or - for standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// The folder to write its files in, which is made if need be
    #[arg(short, long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    output: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode, Failure> {
    let input = input::read(&args.file)?;
    let (name, contents) = (input.name(), input.contents()?);
    open::tell_damage(name, &contents.damage);
    write::tell_losses(name, &args.output, &contents.losses());
    if contents.entries.is_empty() {
        return Err(match contents.recordings {
            0 => Failure::about(name, NoProgram::Empty),
            _ => Failure::about(name, "no file can be heard in its recorded sound"),
        });
    }
    if args.output.is_file() {
        return Err(Failure::about(args.output.display(), "this is a file, and -o names a folder"));
    }
    let mut files = Vec::new();
    for piece in contents.unpack().pieces {
        let path = args.output.join(&piece.file);
        if piece.is_shadowed {
            output::tell(format_args!(
                "note: {} is for reading: its blocks are odd, so `pack` takes the .block files",
                path.display()
            ));
        }
        if let (true, Ok(screen)) = (piece.file.ends_with(".scr"), piece.bytes[..].try_into()) {
            let png = Bitmap::of(&Picture::from_bytes(screen)).to_png(Default::default());
            let png = png.map_err(|error| Failure::of_io(path.display(), &error))?;
            files.push((path.with_extension("png"), png));
        }
        files.push((path, piece.bytes));
    }

    let made = std::fs::create_dir_all(&args.output);
    made.map_err(|error| Failure::of_io(args.output.display(), &error))?;
    for (path, _) in &files {
        if overwriting::is_same_file(path, &args.file) {
            return Err(Failure::about(name, "one of its own files would replace it")
                .with_help("give -o another folder"));
        }
        if path.is_symlink() {
            return Err(Failure::about(path.display(), "this link could lead out of the folder"));
        }
        atomic::check_place(path)?;
    }
    files.iter().try_for_each(|(path, bytes)| overwriting::write(path, bytes))?;
    for (path, _) in &files {
        output::print(output::harmless(&path.to_string_lossy()) + "\n")?;
    }
    Ok(ExitCode::SUCCESS)
}
