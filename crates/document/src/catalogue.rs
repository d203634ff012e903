//! Walking through a file, and the archives inside it, to find its [`Contents`].

use std::sync::Arc;

use zxbasic_syntax::text::{self, ReadError};
use zxbasic_syntax::{Dialect, Listing, characters};
use zxbasic_tape::{Archive, Block, Contents as Kind, Damage, Disk, Header, Member, Tape, zx81};

use crate::contents::{Form, Zx81Place};
use crate::input::Binary;
use crate::screen::SCREEN;
use crate::{Cause, Contents, Entry, Error, Foreign, Input, listing, name};

/// No file system has longer names, and every message about a member repeats its name.
const LONGEST_NAME: usize = 255;

struct Catalogue {
    contents: Contents,
    programs: usize,
    /// What is left of [`Contents::MOST_BYTES`].
    room: usize,
    /// Why the first member that may have held a program was passed over.
    passed_over: Option<Error>,
}

/// A file on the way down.
struct Place {
    input: Arc<Input>,
    /// Its path from the outermost file, unless it is that.
    member: Option<String>,
    depth: usize,
}

pub(crate) fn of(input: Arc<Input>) -> Result<Contents, Error> {
    let (contents, room) = (Contents::default(), Contents::MOST_BYTES);
    let mut catalogue = Catalogue { contents, programs: 0, room, passed_over: None };
    let place = Place { input, member: None, depth: 0 };
    let failure = |cause: Cause| Error::new(&place.input.name, cause);
    catalogue.add(&place).map_err(failure)?;
    let Catalogue { contents, passed_over, .. } = catalogue;
    match (&contents.entries[..], contents.damage.first(), passed_over) {
        ([], Some(damage), _) => Err(failure(damage.clone().into())),
        ([], None, Some(error)) => Err(error),
        _ => Ok(contents),
    }
}

impl Catalogue {
    fn add(&mut self, place: &Place) -> Result<(), Cause> {
        let (input, before) = (&place.input, self.contents.entries.len());
        let damage_before = self.contents.damage.len();
        match input.binary(&mut self.room)? {
            Some(Binary::Archive(archive)) => self.add_archive(place, archive)?,
            Some(Binary::Tape(tape)) => self.add_tape(place, tape),
            Some(Binary::Disk(disk)) => self.add_disk(place, disk),
            Some(Binary::Snapshot(snapshot)) => {
                self.spend(snapshot.ram().len());
                let (listing, damage) = (snapshot.listing(), snapshot.damage().cloned());
                self.add_damaged(place, place.program(&listing, Form::Snapshot(snapshot)), damage);
            }
            Some(Binary::Zx81(image)) => self.add_image(place, image, None),
            None => self.add_other(place)?,
        }
        if self.room == 0 {
            return Err(Cause::UnpacksTooBig);
        }
        // Its extension alone may have made it seem a damaged tape or disk.
        let is_nameless = !place.is_code()
            && self.contents.entries[before..].iter().all(|entry| entry.kind.is_none());
        let Some(foreign) = is_nameless.then(|| input.foreign()).flatten() else { return Ok(()) };
        self.contents.entries.truncate(before);
        self.contents.damage.truncate(damage_before);
        Err(foreign.into())
    }

    fn add_archive(&mut self, place: &Place, archive: Archive) -> Result<(), Cause> {
        if place.depth == Contents::MOST_DEPTH {
            return Err(Cause::TooDeep);
        }
        self.contents.has_directory = true;
        for Member { name, bytes, damage, .. } in archive.members {
            if self.room == 0 || is_litter(&name) {
                continue;
            }
            let (inner, before) = (place.inside(&name, bytes), self.contents.entries.len());
            let damage = damage.map(|damage| inner.locate(damage));
            self.contents.damage.extend(damage.clone());
            if inner.input.bytes.is_empty() {
                continue;
            }
            match self.add(&inner) {
                Err(cause @ (Cause::UnpacksTooBig | Cause::TooDeep)) => return Err(cause),
                Err(Cause::Unreadable(damage)) => self.note(&inner, [damage]),
                Err(Cause::NotAListing) | Ok(()) => {}
                Err(cause) => {
                    self.passed_over.get_or_insert(Error::new(&inner.input.name, cause));
                }
            }
            // Other forms can tell for themselves that they are cut short.
            for entry in &mut self.contents.entries[before..] {
                if matches!(entry.form, Form::Text | Form::Raw) && entry.damage.is_none() {
                    entry.damage.clone_from(&damage);
                }
            }
        }
        self.note(place, archive.damage);
        Ok(())
    }

    fn add_tape(&mut self, place: &Place, tape: Tape) {
        let tape = Arc::new(tape);
        for (index, file) in tape.files().enumerate() {
            let (first, header) = (&file.blocks()[0], file.header());
            let data = file.blocks().get(usize::from(header.is_some()));
            let after_flag = data.map_or(&[][..], |block| &block.bytes()[1..]);
            let length = header.map_or(after_flag.len().saturating_sub(1), |it| it.length.into());
            let bytes = after_flag[..length.min(after_flag.len())].to_vec();
            let name = header.as_ref().map_or(&[][..], Header::name);
            let form = Form::OnTape { tape: tape.clone(), index, span: file.span() };
            self.push(Entry {
                block: Some(first.number()),
                times: file.blocks().iter().filter_map(Block::time).collect(),
                flag: header.is_none().then(|| first.bytes()[0]),
                damage: file.damage().map(|damage| place.locate(damage)),
                ..place.saved(name, header, bytes, form)
            });
        }
        for (index, file) in tape.zx81_files().iter().enumerate() {
            self.add_image(place, file.image().clone(), Some((tape.clone(), index)));
        }
        // Listening takes time, of which an archive of small files could ask for any amount.
        self.spend(tape.pulses() / 2);
        self.contents.recordings += tape.recordings();
        for (extra, count) in tape.extras() {
            *self.contents.extras.entry(extra).or_default() += count;
        }
        self.note(place, tape.damage());
    }

    fn add_disk(&mut self, place: &Place, disk: Disk) {
        self.contents.has_directory = true;
        let tape = Arc::new(disk.to_tape());
        let mut on_tape = tape.files().enumerate();
        for file in disk.files {
            let form = match file.header.and_then(|_| on_tape.next()) {
                Some((index, it)) => Form::OnTape { tape: tape.clone(), index, span: it.span() },
                None => Form::Raw,
            };
            let entry = place.saved(&file.name, file.header, file.bytes, form);
            self.add_damaged(place, entry, file.damage);
        }
        self.note(place, disk.damage);
    }

    fn add_image(&mut self, place: &Place, image: zx81::Image, on_tape: Option<Zx81Place>) {
        let file = on_tape.as_ref().map(|(tape, index)| &tape.zx81_files()[*index]);
        let name = file.map(|file| characters::to_text(Dialect::Zx81, file.name()));
        let damage = file.map_or(image.damage(), |file| file.damage());
        let times = file.and_then(|file| file.block().time()).into_iter().collect();
        let bytes = image.bytes().to_vec();
        let entry = place.program(&image.listing(), Form::Zx81(image, on_tape));
        let entry =
            Entry { name: name.unwrap_or(entry.name), length: bytes.len(), bytes, times, ..entry };
        self.add_damaged(place, entry, damage);
    }

    /// A file in no binary format: a listing, a screen, or in an archive, bytes that a program may
    /// want. Readmes and inlays fail.
    fn add_other(&mut self, place: &Place) -> Result<(), Cause> {
        let input = &place.input;
        let is_text = text::is_text(&input.bytes);
        let header = match Foreign::of_screen(&input.bytes) {
            None if place.is_code() => None,
            Some(_) if name::extension(&input.name) == "scr" || !is_text => {
                let contents = Kind::Bytes { address: SCREEN.0 };
                Some(Header::new(&name::on_tape(&input.name), SCREEN.1 as u16, contents))
            }
            _ if is_text => {
                let entry = place.program(&listing::find(input, &mut self.room)?, Form::Text);
                self.push(entry);
                return Ok(());
            }
            _ if let Some(foreign) = input.foreign() => return Err(foreign.into()),
            _ if place.member.is_none() => return Err(ReadError::Binary.into()),
            _ => None,
        };
        let entry = place.saved(&[], header, input.bytes.clone(), Form::Raw);
        self.push(Entry { name: name::shown(name::file(&input.name)), ..entry });
        Ok(())
    }

    fn add_damaged(&mut self, place: &Place, entry: Entry, damage: Option<Damage>) {
        self.note(place, damage.clone());
        self.push(Entry { damage: damage.map(|damage| place.locate(damage)), ..entry });
    }

    fn push(&mut self, mut entry: Entry) {
        if matches!(entry.kind, Some(Kind::Program { .. })) {
            self.programs += 1;
            entry.program = Some(self.programs);
        }
        let names = entry.member.as_ref().map_or(0, String::len);
        // Its data is kept twice: here, and in its form.
        self.spend(size_of::<Entry>() + 2 * (names + entry.bytes.len()));
        self.contents.entries.push(entry);
    }

    fn note(&mut self, place: &Place, damage: impl IntoIterator<Item = Damage>) {
        for damage in damage {
            self.spend(size_of::<Damage>() + place.member.as_ref().map_or(0, String::len));
            self.contents.damage.push(place.locate(damage));
        }
    }

    fn spend(&mut self, bytes: usize) {
        self.room = self.room.saturating_sub(bytes);
    }
}

impl Place {
    fn inside(&self, name: &str, bytes: Vec<u8>) -> Self {
        let start = name.ceil_char_boundary(name.len().saturating_sub(LONGEST_NAME));
        let name = name[start..].replace('\\', "/");
        let input = Input::member(format!("{}/{name}", self.input.name), bytes);
        let member = self.member.as_ref().map(|outer| format!("{outer}/{name}")).or(Some(name));
        Self { input: Arc::new(input), member, depth: self.depth + 1 }
    }

    /// Whether it is a member that is named as code, which may by chance look like anything.
    fn is_code(&self) -> bool {
        self.member.is_some() && name::extension(&self.input.name) == "bin"
    }

    fn locate(&self, damage: Damage) -> Damage {
        self.member.iter().fold(damage, |damage, member| damage.within(member))
    }

    /// The entry for something that a Spectrum saved.
    fn saved(&self, name: &[u8], header: Option<Header>, bytes: Vec<u8>, form: Form) -> Entry {
        Entry {
            program: None,
            member: self.member.clone(),
            block: None,
            times: Vec::new(),
            flag: None,
            name: characters::to_text(Dialect::Spectrum, name),
            kind: header.map(|header| header.contents),
            length: header.map_or(bytes.len(), |header| header.length.into()),
            damage: None,
            header,
            bytes,
            input: self.input.clone(),
            form,
        }
    }

    /// The entry for a file that is one program, and has that file's name.
    fn program(&self, listing: &Listing, form: Form) -> Entry {
        let program = listing.program.to_bytes();
        let program_length = program.len().try_into().unwrap_or(u16::MAX);
        Entry {
            name: name::shown(name::stem(&self.input.name)),
            kind: Some(Kind::Program { auto_start: listing.auto_start, program_length }),
            ..self.saved(&[], None, [&program[..], &listing.variables].concat(), form)
        }
    }
}

/// Whether a member is something that a desktop left in a folder.
fn is_litter(path: &str) -> bool {
    path.split(['/', '\\']).any(|part| {
        let is_hidden = part.starts_with('.') && !matches!(part, "." | "..");
        is_hidden || matches!(part, "__MACOSX" | "Thumbs.db" | "desktop.ini")
    })
}
