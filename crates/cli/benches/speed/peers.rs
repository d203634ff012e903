//! The table of programs, against other interpreters and the same arithmetic compiled by hand.

use std::fs;
use std::path::{Path, PathBuf};

use crate::options::Options;
use crate::process::{self, Entrant, ROUNDS, ZXBASIC};
use crate::{FOLDER, Result, geometric_mean, print_heading};

pub(crate) const BY_HAND_FLAG: &str = "--by-hand";

/// These time the screen, which is larger in Brandy, so they are left out of the means.
const ON_SCREEN: [&str; 2] = ["draw", "scroll"];
/// These spend their time in the op loop, and not in one function.
const CLASSIC: [&str; 6] = ["loops", "mandelbrot", "queens", "sieve", "sort", "strings"];
/// Hardware floats have more bits than a Spectrum's, so their sums differ a little.
const TOLERANCE: f64 = 1e-3;

enum Peer {
    Brandy(PathBuf),
    Lua(PathBuf),
    ByHand,
    OtherBuild(PathBuf),
}

impl Peer {
    fn all(options: &Options) -> Vec<Self> {
        let peers = [
            installed("Matrix Brandy", &["brandy"]).map(Self::Brandy),
            installed("Lua 5.4", &["lua5.4", "lua54"]).map(Self::Lua),
            Some(Self::ByHand),
            options.other.clone().map(Self::OtherBuild),
        ];
        peers.into_iter().flatten().collect()
    }

    fn name(&self) -> &'static str {
        match self {
            Self::Brandy(_) => "Brandy",
            Self::Lua(_) => "Lua",
            Self::ByHand => "hand-compiled",
            Self::OtherBuild(_) => "other build",
        }
    }

    /// `None` if it does not have this program.
    fn entrant(&self, name: &str) -> Result<Option<Entrant>> {
        let script = format!("{FOLDER}/lua/{name}.lua");
        Ok(Some(match self {
            Self::Brandy(brandy) => {
                // Brandy prints in a window of its own, so its answer is copied to a file.
                let listing = fs::read_to_string(format!("{FOLDER}/brandy/{name}.bbc"))?;
                let (before, after) = listing.rsplit_once("PRINT").ok_or("it prints no answer")?;
                let listing = format!("{before}OSCLI \"SPOOL answer\": PRINT{after}");
                let mut entrant =
                    Entrant::new(brandy, &["-quit"])?.with_file("program", &listing)?;
                let file = entrant.file("program");
                let drivers = [("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")];
                entrant.command.arg(file).envs(drivers);
                entrant
            }
            Self::Lua(lua) if Path::new(&script).exists() => Entrant::new(lua, &[&script])?,
            Self::ByHand if zxbasic_by_hand::program(name).is_some() => {
                Entrant::new(std::env::current_exe()?, &[BY_HAND_FLAG, name])?
            }
            Self::OtherBuild(zxbasic) => Entrant::running(zxbasic, &crate::listing(name)?)?,
            Self::Lua(_) | Self::ByHand => return Ok(None),
        }))
    }

    fn check(&self, name: &str, entrant: &Entrant, ours: &str) -> Result<()> {
        let theirs = match self {
            Self::Brandy(_) => process::last_line(&entrant.file("answer"))?,
            _ => entrant.answer()?,
        };
        let agree = match (self, theirs.parse::<f64>(), ours.parse::<f64>()) {
            (Self::ByHand | Self::OtherBuild(_), ..) => theirs == ours,
            (_, Ok(theirs), Ok(ours)) => (theirs - ours).abs() <= TOLERANCE * theirs.abs(),
            // Our last row may be the end of a line that has wrapped.
            _ => !ours.is_empty() && theirs.ends_with(ours),
        };
        let peer = self.name();
        agree
            .then_some(())
            .ok_or(format!("{name}: {peer} prints {theirs:?}, zxbasic {ours:?}").into())
    }
}

fn installed(title: &str, commands: &[&str]) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path)
        .flat_map(|folder| commands.iter().map(move |command| folder.join(command)))
        .find(|file| file.is_file());
    if found.is_none() {
        println!("{title} is left out: `{}` is not installed.\n", commands[0]);
    }
    found
}

pub(crate) fn print_table(options: &Options) -> Result<()> {
    let names = options.programs()?;
    if names.is_empty() {
        return Ok(());
    }
    let peers = Peer::all(options);
    let headings = peers.iter().map(|peer| format!("× {}", peer.name())).collect::<Vec<_>>();
    let headings = ["zxbasic"].into_iter().chain(headings.iter().map(String::as_str));
    print_heading("program", &Vec::from_iter(headings.chain(["× real Spectrum"])));
    let mut ratios = vec![Vec::new(); peers.len()];
    for name in &names {
        let listing = crate::listing(name)?;
        let mut ours = Entrant::running(ZXBASIC, &listing)?;
        let mut theirs = peers.iter().map(|peer| peer.entrant(name)).collect::<Result<Vec<_>>>()?;
        process::race([&mut ours].into_iter().chain(theirs.iter_mut().flatten()), ROUNDS)?;
        let mut row = format!("| {name} | {:.3} s |", ours.seconds);
        for ((peer, entrant), ratios) in peers.iter().zip(theirs).zip(&mut ratios) {
            let Some(entrant) = entrant else {
                row += " |";
                continue;
            };
            peer.check(name, &entrant, &ours.answer()?)?;
            let ratio = entrant.seconds / ours.seconds;
            row += &format!(" {ratio:.2} |");
            ratios.extend((!ON_SCREEN.contains(&name.as_str())).then_some((name.as_str(), ratio)));
        }
        println!("{row} {:.0} |", process::real_seconds(&listing)? / ours.seconds);
    }
    println!();
    print_means(&peers, &ratios);
    Ok(())
}

fn print_means(peers: &[Peer], ratios: &[Vec<(&str, f64)>]) {
    print_heading(
        "against",
        &["programs that compute", "geometric mean", "worst case", "mean of the classic six"],
    );
    for (peer, ratios) in peers.iter().zip(ratios) {
        let Some((worst, least)) = ratios.iter().min_by(|a, b| a.1.total_cmp(&b.1)) else {
            continue;
        };
        let all = Vec::from_iter(ratios.iter().map(|it| it.1));
        let classic =
            Vec::from_iter(ratios.iter().filter(|it| CLASSIC.contains(&it.0)).map(|it| it.1));
        let classic = match classic.len() == CLASSIC.len() {
            true => format!("{:.2} ", geometric_mean(&classic)),
            false => String::new(),
        };
        let (peer, count, mean) = (peer.name(), all.len(), geometric_mean(&all));
        println!("| {peer} | {count} | {mean:.2} | {least:.2}, `{worst}` | {classic}|");
    }
    println!();
}

pub(crate) fn print_answer_by_hand(name: &str) -> Result<()> {
    let program =
        zxbasic_by_hand::program(name).ok_or("that program has not been compiled by hand")?;
    let repeats = u16::try_from(crate::repeats(&crate::listing(name)?)?.1)?;
    println!("{}", program(repeats.into())?.to_f64());
    Ok(())
}
