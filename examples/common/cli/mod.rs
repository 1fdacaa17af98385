//! The command line that every puzzle's example has: its verbs, flags, output and exit status.

mod batch;
mod command;
mod generate;
mod interrupt;
mod options;
mod output;
mod picture;
mod printer;
mod report;
mod source;
mod table;
pub mod terminal;
pub mod verbs;

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use clap::{CommandFactory, FromArgMatches, Subcommand};
use search_core::Solve;

pub use batch::{Job, Work};
pub use command::Command;
pub use interrupt::on_interrupt;
pub use options::{Options, by_name, rect, size};
pub use output::{BAD_INPUT, UNSOLVED, complain, finish, print, write};
pub use picture::{check_drawable, save_picture};
pub use report::{Report, merged};
pub use source::Source;

/// Runs a puzzle's example.
pub fn main<C: Command>() -> ExitCode {
    main_with::<C, Infallible>(|_, verb| match verb {})
}

/// Runs an example that has verbs `V` of its own besides. `run_own` runs one of those.
pub fn main_with<C: Command, V: Subcommand>(
    run_own: impl FnOnce(Session<C>, V) -> Result<ExitCode>,
) -> ExitCode {
    let algorithms = PossibleValuesParser::new(C::Solver::ALGORITHMS);
    let parser = (Cli::<C, V>::command().name(C::NAME))
        .mut_arg("algorithm", |flag| flag.value_parser(algorithms))
        .mut_subcommand("generate", |verb| verb.hide(size_of::<C::Recipe>() == 0));
    let flags = parser.try_get_matches();
    let Cli { verb, session } = match flags.and_then(|all| Cli::<C, V>::from_arg_matches(&all)) {
        Ok(cli) => cli,
        // The message may repeat a file's name.
        Err(error) if error.use_stderr() => {
            eprint!("{}", terminal::printable_lines(&error.to_string()));
            return ExitCode::from(BAD_INPUT);
        }
        Err(help) => help.exit(),
    };
    finish(match verb {
        None => session.demonstrate(),
        Some(Verb::Solve(files)) => session.each(&files, verbs::solve),
        Some(Verb::Read(files)) => session.each_as_text(&files, verbs::read),
        Some(Verb::Hint(files)) => session.each(&files, verbs::hint),
        Some(Verb::Compare { files, csv }) => {
            session.each(&files, |job: &Job<'_, C>| verbs::compare(job, csv))
        }
        Some(Verb::Generate { count, recipe }) => generate::generate(&session, &recipe, count),
        Some(Verb::Own(verb)) => run_own(session, verb),
    })
}

#[derive(clap::Parser)]
struct Cli<C: Command, V: Subcommand> {
    #[command(subcommand)]
    verb: Option<Verb<C::Recipe, V>>,
    #[command(flatten)]
    session: Session<C>,
}

#[derive(Subcommand)]
enum Verb<R: clap::Args, V: Subcommand> {
    /// Solve every puzzle in every file, and say what is proven
    Solve(Files),
    /// Print what was understood, as text to correct and solve; --out draws it, or saves the text
    Read(Files),
    /// Show the next step only, and why
    Hint(Files),
    /// Run every algorithm and setting that no flag fixes, each with the whole budget
    Compare {
        #[command(flatten)]
        files: Files,
        /// Print comma-separated values
        #[arg(long)]
        csv: bool,
    },
    /// Make new puzzles, as text; as a picture if --out names one
    Generate {
        /// How many to make, from consecutive seeds
        #[arg(long, value_name = "N", default_value_t = 1)]
        count: u64,
        #[command(flatten)]
        recipe: R,
    },
    #[command(flatten)]
    Own(V),
}

/// The files that a verb works on.
#[derive(Debug, clap::Args)]
pub struct Files {
    /// The format is told from the content; `-` is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

// The flags of one run. A doc comment here would take the place of the adapter's in `--help`.
#[expect(missing_docs)]
#[derive(clap::Args)]
pub struct Session<C: Command> {
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub adapter: C,
}

impl<C: Command> Session<C> {
    /// Gives each puzzle of each file to `work`, and prints the reports in input order. A bad file
    /// or puzzle is reported, and the rest go on.
    pub fn each(&self, files: &Files, work: impl Work<C>) -> Result<ExitCode> {
        batch::run(self, &self.sources(files)?, None, work)
    }

    /// As [`each`](Self::each), for a verb that prints puzzles, so that `--out` may name a text file.
    pub fn each_as_text(&self, files: &Files, work: impl Work<C>) -> Result<ExitCode> {
        let is_text = |path: &&Path| picture::is_text_path(path) && !picture::is_folder(path);
        let text_file = self.options.out.as_deref().filter(is_text);
        batch::run(self, &self.sources(files)?, text_file, work)
    }

    fn sources(&self, files: &Files) -> Result<Vec<Source>> {
        let sources = self.adapter.sources(&files.files);
        ensure!(!sources.is_empty(), "give a FILE to work on, or see --help");
        Ok(sources)
    }

    /// Solves the built-in sample, and suggests what to try next.
    fn demonstrate(&self) -> Result<ExitCode> {
        let mut sources = self.adapter.sources(&[]);
        if sources.is_empty() {
            let samples = C::samples();
            let named = samples.iter().find(|(name, _)| *name == C::SAMPLE);
            sources.push(Source::inline(C::SAMPLE, named.unwrap_or(&samples[0]).1));
        }
        let line = |words| format!("  cargo run --release --example {} -- {words}\n", C::NAME);
        let lines: String = C::SUGGESTIONS.iter().map(line).collect();
        batch::run(self, &sources, None, |job: &Job<'_, C>| {
            Ok(verbs::solve(job)?
                .text(|| format!("\nThat was a built-in sample. Try next:\n{lines}")))
        })
    }
}
