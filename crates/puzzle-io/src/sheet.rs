//! A page of numbered steps.

use std::ops::Range;

use crate::{Label, Rgb, Style, Svg};

const MARGIN: f64 = 20.0;
const TITLE_HEIGHT: f64 = 44.0;
const CAPTION_HEIGHT: f64 = 30.0;
const BADGE_RADIUS: f64 = 11.0;
const BADGE_WIDTH: f64 = 2.0 * BADGE_RADIUS + 6.0;
const NOTE_HEIGHT: f64 = 24.0;
const INK: Rgb = Rgb::hex(0x22_2222);
/// With more drawings than this, each is too small to read when the sheet is seen whole.
const MOST_PANELS: usize = 100;
/// The [`Svg::render_bytes`] that a sheet aims to stay within. Its file is at most an eighth of
/// that.
const MOST_RENDER_BYTES: usize = 64 << 20;
/// The area that a sheet's drawings aim to stay within. A PNG of more would show no detail.
const MOST_AREA: f64 = 100e6;
/// A sheet with more area than this is seen scaled down, so its text is made larger to match.
const FULL_SIZE_AREA: f64 = 16e6;
/// The caption of a run of steps is cut to the width of its drawing, but never to less than this.
const FEWEST_CAPTION_CHARS: usize = 20;
/// The width of a capital letter in a caption, with a little to spare.
const CAPITAL_WIDTH: f64 = 10.0;

/// Drawings in rows, each under a caption, and the whole under a title.
///
/// ```
/// use puzzle_io::{Sheet, Svg};
///
/// let mut sheet = Sheet::new("1 move");
/// sheet.step("paint it red", Svg::new(100.0, 100.0));
/// sheet.panel("solved", Svg::new(100.0, 100.0));
/// assert!(sheet.to_svg().to_string().contains("paint it red"));
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    title: String,
    panels: Vec<Panel>,
    steps: usize,
    /// The steps that have no drawing of their own.
    undrawn: usize,
}

#[derive(Clone, Debug)]
struct Panel {
    number: Option<usize>,
    caption: String,
    /// Whether the drawing stands for several steps.
    is_run: bool,
    drawing: Svg,
}

impl Panel {
    fn area(&self) -> f64 {
        self.drawing.size().iter().product()
    }

    /// The caption as it is shown, in text that is `zoom` times the usual size.
    fn fitted_caption(&self, zoom: f64) -> String {
        let fitting = (self.drawing.size()[0] / (zoom * CAPITAL_WIDTH)) as usize;
        match (self.caption.char_indices()).nth(fitting.max(FEWEST_CAPTION_CHARS)) {
            Some((end, _)) if self.is_run => format!("{}…", &self.caption[..end]),
            _ => self.caption.clone(),
        }
    }
}

impl Sheet {
    /// A sheet with no drawings yet. An empty title takes no room.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            panels: Vec::new(),
            steps: 0,
            undrawn: 0,
        }
    }

    /// Adds a drawing under the next number, however full the sheet is. For a number of steps that
    /// has no limit, use [`steps`](Self::steps).
    pub fn step(&mut self, caption: impl Into<String>, drawing: Svg) {
        self.steps += 1;
        self.add(Some(self.steps), caption.into(), drawing);
    }

    /// Adds `count` numbered steps, and keeps the sheet to about 100 drawings and 8 MB.
    ///
    /// `draw` gives the caption and the drawing for a run of steps, counted from 0. The runs come
    /// in order and cover `0..count`. If the sheet has room, each run is one step. If not, the runs
    /// are longer, so the drawings that would not fit are never made, and the sheet says so, both
    /// on itself and in [`Svg::left_out`]. However large the drawings are, at least one is made.
    ///
    /// ```
    /// use puzzle_io::{Sheet, Svg};
    ///
    /// let mut sheet = Sheet::new("A long walk");
    /// sheet.steps(5000, |run| (format!("from {}", run.start), Svg::new(100.0, 100.0)));
    /// let note = "Only 99 of the 5000 steps are drawn, to keep the picture small.";
    /// assert_eq!(sheet.to_svg().left_out(), Some(note));
    /// ```
    pub fn steps(&mut self, count: usize, mut draw: impl FnMut(Range<usize>) -> (String, Svg)) {
        let mut done = 0;
        while done < count {
            // The room is judged again each time, since drawings grow or shrink as a game goes on.
            let length = (count - done).div_ceil(self.room().max(1));
            let (caption, drawing) = draw(done..done + length);
            if length == 1 {
                self.step(caption, drawing);
            } else {
                self.add_run(length, &caption, drawing);
            }
            done += length;
        }
    }

    /// How many more drawings as large as the last one fit, with one kept back for the result.
    fn room(&self) -> usize {
        let bytes = |panel: &Panel| panel.drawing.render_bytes();
        let Some(last) = self.panels.last() else {
            // Nothing is known of the drawings yet, so the first step is drawn alone.
            return usize::MAX;
        };
        let free_bytes = MOST_RENDER_BYTES.saturating_sub(self.panels.iter().map(bytes).sum());
        (free_bytes / bytes(last).max(1))
            .min(((MOST_AREA - self.area()) / last.area().max(1.0)) as usize)
            .min(MOST_PANELS.saturating_sub(self.panels.len()))
            .saturating_sub(1)
    }

    fn area(&self) -> f64 {
        self.panels.iter().map(Panel::area).sum()
    }

    /// Adds one drawing for the next `length` steps.
    fn add_run(&mut self, length: usize, caption: &str, drawing: Svg) {
        let mut text = format!("{} to {}", self.steps + 1, self.steps + length);
        if !caption.is_empty() {
            text = format!("{text}: {caption}");
        }
        self.steps += length;
        self.undrawn += length - 1;
        self.panels.push(Panel {
            number: None,
            caption: text,
            is_run: true,
            drawing,
        });
    }

    /// Adds a drawing with no number, such as the start or the result.
    pub fn panel(&mut self, caption: impl Into<String>, drawing: Svg) {
        self.add(None, caption.into(), drawing);
    }

    fn add(&mut self, number: Option<usize>, caption: String, drawing: Svg) {
        self.panels.push(Panel {
            number,
            caption,
            is_run: false,
            drawing,
        });
    }

    /// Lays the sheet out, about as wide for its height as a computer's screen.
    pub fn to_svg(&self) -> Svg {
        let zoom = (self.area() / FULL_SIZE_AREA).sqrt().max(1.0);
        let [
            margin,
            title_height,
            note_height,
            caption_height,
            badge_radius,
            badge_width,
        ] = [
            MARGIN,
            TITLE_HEIGHT,
            NOTE_HEIGHT,
            CAPTION_HEIGHT,
            BADGE_RADIUS,
            BADGE_WIDTH,
        ]
        .map(|length| length * zoom);
        let title = Label::new(20.0 * zoom, INK).bold().left_aligned();
        let caption = Label::new(13.0 * zoom, INK).left_aligned();
        let widest =
            |width: &dyn Fn(&Panel) -> f64| self.panels.iter().map(width).fold(0.0, f64::max);
        let pitch_x = margin
            + widest(&|panel| {
                let heading = badge_width + caption.width(&panel.fitted_caption(zoom));
                panel.drawing.size()[0].max(heading)
            });
        let pitch_y = margin + caption_height + widest(&|panel| panel.drawing.size()[1]);

        let notes = self.notes();
        let notes_top = margin / 2.0
            + if self.title.is_empty() {
                0.0
            } else {
                title_height
            };
        let panels_top = notes_top + notes.len() as f64 * note_height;
        let count = self.panels.len().max(1);
        let rows = (count as f64 * pitch_x / (1.7 * pitch_y)).sqrt().round() as usize;
        let columns = count.div_ceil(rows.max(1));
        let text_width =
            (notes.iter().map(|note| caption.width(note))).fold(title.width(&self.title), f64::max);
        let width = margin + (columns as f64 * pitch_x).max(text_width + margin);
        let height = panels_top + count.div_ceil(columns) as f64 * pitch_y;

        let mut svg = Svg::new(width.ceil(), height.ceil());
        svg.rect([0.0, 0.0], svg.size(), Style::fill(Rgb::WHITE));
        svg.text([margin, 1.5 * margin], &self.title, title);
        for (line, note) in notes.iter().enumerate() {
            let middle = notes_top + (line as f64 + 0.25) * note_height;
            svg.text([margin, middle], note, caption);
            svg.note_left_out(note);
        }
        for (index, panel) in self.panels.iter().enumerate() {
            let left = margin + (index % columns) as f64 * pitch_x;
            let top = panels_top + (index / columns) as f64 * pitch_y;
            let mut at = [left, top + badge_radius + 2.0];
            if let Some(number) = panel.number {
                let center = [left + badge_radius, at[1]];
                let size = if number < 100 { 12.0 } else { 9.0 };
                svg.circle(center, badge_radius, Style::fill(INK));
                svg.text(center, number, Label::new(size * zoom, Rgb::WHITE).bold());
                at[0] += badge_width;
            }
            svg.text(at, panel.fitted_caption(zoom), caption);
            svg.place([left, top + caption_height], &panel.drawing);
        }
        svg
    }

    /// What the sheet leaves out, and what its drawings do.
    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.undrawn > 0 {
            let (drawn, all) = (self.steps - self.undrawn, self.steps);
            let verb = if drawn == 1 { "is" } else { "are" };
            notes.push(format!(
                "Only {drawn} of the {all} steps {verb} drawn, to keep the picture small."
            ));
        }
        let of_drawings = self
            .panels
            .iter()
            .filter_map(|panel| panel.drawing.left_out());
        for note in of_drawings {
            if !notes.iter().any(|known| known == note) {
                notes.push(note.to_owned());
            }
        }
        notes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_labels(count: usize) -> Svg {
        let mut svg = Svg::new(100.0, 100.0);
        for _ in 0..count {
            svg.text([50.0, 50.0], 'a', Label::new(13.0, INK));
        }
        svg
    }

    /// The sheet, and the runs that it asked for.
    fn sheet_of(count: usize, labels: impl Fn(usize) -> usize) -> (Svg, Vec<Range<usize>>) {
        let (mut sheet, mut runs) = (Sheet::new(""), Vec::new());
        sheet.steps(count, |run| {
            runs.push(run.clone());
            ("x".repeat(run.len()), with_labels(labels(run.end)))
        });
        assert!(runs.iter().cloned().flatten().eq(0..count));
        (sheet.to_svg(), runs)
    }

    #[test]
    fn steps_that_fit_are_all_drawn() {
        for count in [0, 1, 99] {
            let (svg, runs) = sheet_of(count, |_| 10);
            assert_eq!((runs.len(), svg.left_out()), (count, None));
        }
    }

    #[test]
    fn a_long_sheet_says_what_it_leaves_out_and_cuts_its_captions() {
        let (svg, runs) = sheet_of(100_000, |_| 0);
        assert_eq!(runs.len(), 99);
        let text = svg.to_string();
        assert!(text.contains(svg.left_out().unwrap()));
        assert!(text.contains(">2 to 1022: xxxxxxxxx…<"), "{text}");
    }

    #[test]
    fn large_or_growing_drawings_share_the_room() {
        for (svg, runs) in [sheet_of(2000, |_| 1000), sheet_of(2000, |done| done)] {
            assert!(runs.len() > 5);
            assert!(svg.render_bytes() <= MOST_RENDER_BYTES);
        }
        let (_, runs) = sheet_of(2000, |_| 20_000);
        assert_eq!(runs, [0..1, 1..2000]);
    }

    #[test]
    fn wide_drawings_are_few_and_their_text_is_enlarged() {
        let mut sheet = Sheet::new("");
        sheet.steps(50, |_| (String::new(), Svg::new(4000.0, 4000.0)));
        let svg = sheet.to_svg();
        assert!(svg.left_out().unwrap().starts_with("Only 5 of the 50"));
        assert!(!svg.to_string().contains(r#"font-size="13""#));
    }

    #[test]
    fn what_the_drawings_leave_out_is_said_once() {
        let mut drawing = with_labels(0);
        drawing.note_left_out("No letters.");
        let mut sheet = Sheet::new("");
        sheet.steps(3, |_| (String::new(), drawing.clone()));
        let svg = sheet.to_svg();
        assert_eq!(svg.left_out(), Some("No letters."));
        assert_eq!(svg.to_string().matches("No letters.").count(), 1);
    }
}
