//! A file that is open in the editor, and what is known of it. Nothing is worked out until asked for.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

use lsp_types::{Location, Uri, WorkspaceEdit};
use zxbasic_document::{Diagnostic, Document, Input, Options};
use zxbasic_lint::index::{self, Role, Subject};
use zxbasic_syntax::text::{self, Source, Word};
use zxbasic_syntax::{Dialect, Line};

use super::positions::Lines;

/// In a longer text, the search for typos would hold up each keystroke.
const LONGEST_PROOFREAD: usize = 8 << 10;

pub(super) struct Buffer {
    uri: Uri,
    text: Arc<str>,
    pub(super) version: i32,
    options: Options,
    /// The machine that it was last taken to be for, if the options leave that open.
    habit: Option<Dialect>,
    program: OnceCell<Result<Program, String>>,
}

/// A text that could be read as a listing, faults and all.
pub(super) struct Program {
    uri: Uri,
    pub(super) lines: Lines,
    pub(super) document: Document,
    /// Whether it is the text that chooses the machine.
    pub(super) is_machine_open: bool,
    faults: OnceCell<Vec<Diagnostic>>,
    faults_with_typos: OnceCell<Vec<Diagnostic>>,
    words: OnceCell<Vec<Vec<Word>>>,
    names: OnceCell<Vec<Named>>,
}

/// A place in the text where something is named. A line is set by its number and its labels.
pub(super) struct Named {
    pub(super) subject: Subject,
    pub(super) role: Role,
    pub(super) text: Range<usize>,
    /// Whether this is a label, in which case `text` is without the `@`.
    pub(super) is_label: bool,
}

impl Buffer {
    pub(super) fn new(
        uri: Uri,
        text: String,
        version: i32,
        options: &Options,
        earlier: Option<Self>,
    ) -> Self {
        let habit = earlier.and_then(|earlier| match earlier.program.get() {
            Some(Ok(program)) => Some(program.document.dialect()),
            _ => earlier.habit,
        });
        Self {
            uri,
            text: text.into(),
            version,
            options: options.clone(),
            habit,
            program: OnceCell::new(),
        }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The error says why the text is no listing at all.
    pub(super) fn program(&self) -> Result<&Program, &String> {
        self.program.get_or_init(|| self.read()).as_ref()
    }

    /// A half-typed line is sound on no machine, and must not send the rest back to the 48K. So a
    /// text is for whichever of a family finds the fewest faults, and leaves its family only for a
    /// machine on which it is sound.
    fn read(&self) -> Result<Program, String> {
        let open = |machine| Program::open(&self.uri, &self.text, &self.options, machine);
        let named = Input::new(file_name(&self.uri), "").ok().and_then(|input| input.dialect());
        if let Some(machine) = self.options.machine.or(named) {
            return open(machine);
        }
        let base = self.habit.unwrap_or_default().base();
        let mut best = open(base)?;
        for &other in Dialect::ALL.iter().filter(|&&other| other != base) {
            if best.may_read_better_on(other)
                && let Ok(program) = open(other)
                && (program.source().is_sound()
                    || other.base() == base
                        && program.source().diagnostics().len() < best.source().diagnostics().len())
            {
                best = program;
            }
        }
        Ok(Program { is_machine_open: true, ..best })
    }
}

fn file_name(uri: &Uri) -> &str {
    uri.path().as_str().rsplit('/').next().unwrap_or_default()
}

impl Program {
    fn open(
        uri: &Uri,
        text: &Arc<str>,
        options: &Options,
        machine: Dialect,
    ) -> Result<Self, String> {
        let mut options = options.clone();
        options.machine = Some(machine);
        let input = Input::new(file_name(uri), text.as_bytes());
        let document = input
            .and_then(|input| Document::open(input, &options))
            .map_err(|it| it.cause.to_string())?;
        if document.source().is_none_or(|source| source.as_str() != &**text) {
            return Err("this is not the text of a listing".to_owned());
        }
        let (faults, faults_with_typos, words, names) = Default::default();
        Ok(Self {
            uri: uri.clone(),
            lines: Lines::new(text.clone()),
            document,
            is_machine_open: false,
            faults,
            faults_with_typos,
            words,
            names,
        })
    }

    /// Tries only the faulty lines, since reading the whole on each machine would slow every
    /// keystroke. Cut off from their labels they may still have faults, so any difference counts
    /// within a family.
    fn may_read_better_on(&self, other: Dialect) -> bool {
        let (source, own) = (self.source(), self.document.dialect());
        if source.is_sound() {
            return false;
        }
        let faults = source.diagnostics().iter();
        let rows: BTreeSet<_> =
            faults.filter_map(|it| source.start_of_line(it.place.line)).collect();
        let is_faulty = |whole: &Range<usize>| {
            let start = self.lines.line(self.lines.line_of(whole.start)).start;
            rows.range(start..=whole.end).next().is_some()
        };
        let lines = (0..self.stored_lines().len()).filter_map(|line| self.extent(line));
        let sample = Vec::from_iter(lines.filter(is_faulty).map(|it| self.text(&it))).join("\n");
        let read = |dialect| text::read(sample.as_bytes(), dialect, None);
        let (Ok(here), Ok(there)) = (read(own), read(other)) else { return true };
        match other.base() == own.base() {
            true => there.diagnostics() != here.diagnostics(),
            false => there.is_sound() || there.diagnostics().len() < here.diagnostics().len(),
        }
    }

    /// Another text, read as this one was.
    pub(super) fn with_text(&self, text: &str) -> Result<Self, String> {
        let mut options = Options::default();
        options.convention = Some(self.source().convention());
        Self::open(&self.uri, &text.into(), &options, self.document.dialect())
    }

    pub(super) fn source(&self) -> &Source {
        self.document.source().expect("`open` has seen to that")
    }

    pub(super) fn text(&self, range: &Range<usize>) -> &str {
        &self.lines.text[range.clone()]
    }

    pub(super) fn stored_lines(&self) -> &[Line] {
        self.document.listing().program.lines()
    }

    /// The text of the program's line at this index, with its number.
    pub(super) fn extent(&self, line: usize) -> Option<Range<usize>> {
        self.source().extent(line).map(|(_, whole)| whole)
    }

    /// The index of the program's line that an offset is in, or at the end of.
    pub(super) fn line_at(&self, offset: usize) -> Option<usize> {
        let is_around = |whole: Range<usize>| (whole.start..=whole.end).contains(&offset);
        (0..self.stored_lines().len()).find(|&line| self.extent(line).is_some_and(is_around))
    }

    pub(super) fn faults(&self) -> &[Diagnostic] {
        if self.lines.text.len() <= LONGEST_PROOFREAD {
            return self.faults_with_typos();
        }
        self.faults.get_or_init(|| self.document.check_without_typos())
    }

    pub(super) fn faults_with_typos(&self) -> &[Diagnostic] {
        self.faults_with_typos.get_or_init(|| self.document.check())
    }

    /// Those of each of the program's lines.
    pub(super) fn words(&self) -> &[Vec<Word>] {
        self.words.get_or_init(|| {
            (0..self.stored_lines().len()).map(|it| self.source().words(it)).collect()
        })
    }

    /// In the order of the text.
    pub(super) fn names(&self) -> &[Named] {
        self.names.get_or_init(|| {
            let mut names: Vec<_> =
                self.labels().chain(self.line_numbers()).chain(self.mentions()).collect();
            names.sort_by_key(|named| (named.text.start, named.text.len()));
            names
        })
    }

    /// The name that an offset is in, or at the end of. Of `GO TO start`, that is the variable.
    pub(super) fn name_at(&self, offset: usize) -> Option<&Named> {
        let is_around = |named: &&Named| {
            (named.text.start - usize::from(named.is_label)..=named.text.end).contains(&offset)
        };
        self.names().iter().filter(is_around).min_by_key(|it| {
            (it.text.end == offset, it.text.len(), matches!(it.subject, Subject::Line(_)))
        })
    }

    fn labels(&self) -> impl Iterator<Item = Named> {
        self.source().label_uses().into_iter().filter_map(|label| {
            let number = self.source().line_labelled(self.text(&label.text))?;
            let line = self.stored_lines().partition_point(|line| line.number() < number);
            let role = if label.is_definition { Role::Sets } else { Role::Uses };
            Some(Named { subject: Subject::Line(line), role, text: label.text, is_label: true })
        })
    }

    fn line_numbers(&self) -> impl Iterator<Item = Named> {
        (0..self.stored_lines().len()).filter_map(|line| {
            let text =
                self.source().extent(line).map(|(number, _)| number).filter(|it| !it.is_empty())?;
            Some(Named { subject: Subject::Line(line), role: Role::Sets, text, is_label: false })
        })
    }

    fn mentions(&self) -> impl Iterator<Item = Named> {
        index::mentions(self.document.listing()).into_iter().filter_map(|mention| {
            let words = &self.words()[mention.line];
            let index = |at| words.partition_point(|word| word.stored.start < at);
            let words = words.get(index(mention.span.start)..index(mention.span.end))?;
            let text = words.first()?.text.start..words.last()?.text.end;
            let named =
                Named { subject: mention.subject, role: mention.role, text, is_label: false };
            (!self.text(&named.text).starts_with('@')).then_some(named)
        })
    }

    pub(super) fn location(&self, text: &Range<usize>) -> Location {
        Location::new(self.uri.clone(), self.lines.range(text))
    }

    /// What makes its text into `new`.
    pub(super) fn edit_to(&self, new: &str) -> WorkspaceEdit {
        WorkspaceEdit::new(HashMap::from([(self.uri.clone(), self.lines.edits_to(new))]))
    }
}
