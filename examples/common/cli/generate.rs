//! The verb `generate`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use vision::image::ImageFormat;

use super::interrupt::{Working, cancel_on_interrupt};
use super::output::{TextOutput, spare_inputs};
use super::picture::is_text_path;
use super::report::merged;
use super::{Command, Session, UNSOLVED, check_drawable, complain, print, save_picture, write};
use crate::adapter::{DEFAULT_TIME_LIMIT, Input, read};

/// Makes `count` puzzles from consecutive seeds, and puts each out as soon as it is made.
pub(super) fn generate<C: Command>(
    Session { options, adapter }: &Session<C>,
    recipe: &C::Recipe,
    count: u64,
) -> Result<ExitCode> {
    let picture = options.out.as_deref().filter(|path| !is_text_path(path));
    let mut output = match &options.out {
        Some(path) if picture.is_some() => {
            ensure!(
                count == 1,
                "a picture holds one puzzle; for several, give --out a .txt file"
            );
            spare_inputs(&adapter.other_inputs(), path)?;
            None
        }
        Some(path) => Some(TextOutput::file(path, &adapter.other_inputs())?),
        None => (!options.json).then(TextOutput::default),
    };
    let (cancel, _working) = (cancel_on_interrupt(), Working::start());
    for made in 0..count {
        let seed = options.seed.wrapping_add(made);
        let budget = options.budget(DEFAULT_TIME_LIMIT).cancel_with(&cancel);
        let puzzle = adapter.generate(recipe, seed, budget.threads(options.threads()));
        if cancel.is_canceled() {
            complain(format_args!(
                "interrupted at seed {seed}, with {made} of {count} made"
            ));
            return Ok(UNSOLVED.into());
        }
        let input = Input::new(puzzle.with_context(|| format!("seed {seed}"))?);
        let text = adapter.text(&input)?;
        if let Some(output) = &mut output {
            output.add(&text)?;
        }
        if let Some(path) = picture {
            save(&input, seed, path)?;
            // A picture that `solve` cannot read is of little use without the text.
            if !options.json
                && read(adapter, &std::fs::read(path)?, None)
                    .map_or(true, |all| all.iter().any(Result::is_err))
            {
                print(&text);
            }
        }
        if options.json {
            let fields = merged(
                json!({"seed": seed, "text": text}),
                C::puzzle_fields(&input.puzzle),
            );
            print(&format!("{fields}\n"));
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn save<C: Command>(input: &Input<C>, seed: u64, path: &Path) -> Result<()> {
    if let Ok(format) = ImageFormat::from_path(path)
        && let Some(screenshot) = C::screenshot(&input.puzzle, seed)?
    {
        let mut bytes = std::io::Cursor::new(Vec::new());
        screenshot.write_to(&mut bytes, format)?;
        return write(path, bytes.get_ref());
    }
    check_drawable(C::cells(&input.puzzle))?;
    save_picture(&C::draw_input(input)?, path)
}
