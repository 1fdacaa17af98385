//! A page of numbered steps.

use crate::{Label, Rgb, Style, Svg};

const MARGIN: f64 = 20.0;
const TITLE_HEIGHT: f64 = 44.0;
const CAPTION_HEIGHT: f64 = 30.0;
const BADGE_RADIUS: f64 = 11.0;
const BADGE_WIDTH: f64 = 2.0 * BADGE_RADIUS + 6.0;
const INK: Rgb = Rgb::hex(0x22_2222);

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
}

#[derive(Clone, Debug)]
struct Panel {
    number: Option<usize>,
    caption: String,
    drawing: Svg,
}

impl Sheet {
    /// A sheet with no drawings yet. An empty title takes no room.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            panels: Vec::new(),
            steps: 0,
        }
    }

    /// Adds a drawing under the next number.
    pub fn step(&mut self, caption: impl Into<String>, drawing: Svg) {
        self.steps += 1;
        self.add(Some(self.steps), caption.into(), drawing);
    }

    /// Adds a drawing with no number, such as the start or the result.
    pub fn panel(&mut self, caption: impl Into<String>, drawing: Svg) {
        self.add(None, caption.into(), drawing);
    }

    fn add(&mut self, number: Option<usize>, caption: String, drawing: Svg) {
        self.panels.push(Panel {
            number,
            caption,
            drawing,
        });
    }

    /// Lays the sheet out, about as wide for its height as a computer's screen.
    pub fn to_svg(&self) -> Svg {
        let title = Label::new(20.0, INK).bold().left_aligned();
        let caption = Label::new(13.0, INK).left_aligned();
        let widest =
            |width: &dyn Fn(&Panel) -> f64| self.panels.iter().map(width).fold(0.0, f64::max);
        let pitch_x = MARGIN
            + widest(&|panel| {
                panel.drawing.size()[0].max(BADGE_WIDTH + caption.width(&panel.caption))
            });
        let pitch_y = MARGIN + CAPTION_HEIGHT + widest(&|panel| panel.drawing.size()[1]);

        let head = MARGIN / 2.0
            + if self.title.is_empty() {
                0.0
            } else {
                TITLE_HEIGHT
            };
        let count = self.panels.len().max(1);
        let rows = (count as f64 * pitch_x / (1.7 * pitch_y)).sqrt().round() as usize;
        let columns = count.div_ceil(rows.max(1));
        let width = MARGIN + (columns as f64 * pitch_x).max(title.width(&self.title) + MARGIN);
        let height = head + count.div_ceil(columns) as f64 * pitch_y;

        let mut svg = Svg::new(width.ceil(), height.ceil());
        svg.rect([0.0, 0.0], svg.size(), Style::fill(Rgb::WHITE));
        svg.text([MARGIN, MARGIN + 10.0], &self.title, title);
        for (place, panel) in self.panels.iter().enumerate() {
            let left = MARGIN + (place % columns) as f64 * pitch_x;
            let top = head + (place / columns) as f64 * pitch_y;
            let mut at = [left, top + BADGE_RADIUS + 2.0];
            if let Some(number) = panel.number {
                let center = [left + BADGE_RADIUS, at[1]];
                let size = if number < 100 { 12.0 } else { 9.0 };
                svg.circle(center, BADGE_RADIUS, Style::fill(INK));
                svg.text(center, number, Label::new(size, Rgb::WHITE).bold());
                at[0] += BADGE_WIDTH;
            }
            svg.text(at, &panel.caption, caption);
            svg.place([left, top + CAPTION_HEIGHT], &panel.drawing);
        }
        svg
    }
}
