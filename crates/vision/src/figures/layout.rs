//! What the other figures in a picture say about one of them.

use super::{Figure, Surface};
use crate::Rect;

/// The figures of one picture, for telling things from the sheets and panels that they lie on.
///
/// ```
/// use vision::image::{Rgb, RgbImage};
/// use vision::{Layout, Surface, find_figures};
///
/// // A triangle on a card, on a dark table.
/// let photo = RgbImage::from_fn(400, 300, |x, y| match (x, y) {
///     (100.., 80..) if x + y < 280 => Rgb([150, 30, 30]),
///     (40..360, 30..270) => Rgb([250; 3]),
///     _ => Rgb([40, 30, 20]),
/// });
/// let layout = Layout::new(find_figures(&photo), photo.dimensions());
/// let card = layout.figures().iter().find(|figure| figure.surface() == Surface::Panel).unwrap();
/// let triangle = layout.figures().last().unwrap();
/// assert!(layout.is_backdrop(card) && !layout.is_backdrop(triangle));
/// assert!(layout.is_alone(triangle) && !layout.has_controls());
/// ```
#[derive(Clone, Debug)]
pub struct Layout {
    figures: Vec<Figure>,
    picture: Rect,
    has_controls: bool,
}

impl Layout {
    /// Takes the figures that were found in a picture of this width and height.
    pub fn new(figures: Vec<Figure>, size @ (width, height): (u32, u32)) -> Self {
        let is_control = |figure: &Figure| {
            let bounds = figure.bounds();
            is_rectangle(figure)
                && bounds.width() > 2 * bounds.height()
                && 4 * bounds.height() < height
                && (bounds.width() >= width || figure.surface() == Surface::Panel)
        };
        Self {
            has_controls: figures.iter().any(is_control),
            picture: Rect::of_size(size),
            figures,
        }
    }

    /// The figures, as they were given.
    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// Whether there is an app's bar or button: an oblong across the picture, or with a label.
    pub fn has_controls(&self) -> bool {
        self.has_controls
    }

    /// Whether something lies on a shape that is neither one of its facets nor a hole in it.
    pub fn is_sheet(&self, shape: &Figure) -> bool {
        // Lines in the color of the table make a drawing look like a hole.
        let lies_on_it = |other: &Figure| {
            shape.surrounds(other) && (shape.overlaps(other) || other.surface() == Surface::Faceted)
        };
        shape.surface() != Surface::Faceted && self.figures.iter().any(lies_on_it)
    }

    /// Whether a simple shape is only a place for things: a sheet with something on it, a piece of
    /// the background, or an app's large empty panel.
    pub fn is_backdrop(&self, shape: &Figure) -> bool {
        // The shape may be the panel together with a bar or a button beside it.
        let is_its_panel = |panel: &Figure| {
            3 * panel.area() as u64 > self.picture.area()
                && is_rectangle(panel)
                && panel.surface() != Surface::Faceted
                && panel.bounds().union(shape.bounds()) == shape.bounds()
        };
        let has_panel = || self.figures.iter().any(is_its_panel);
        self.is_sheet(shape)
            || shape.is_cut_off() && shape.surface() != Surface::Faceted
            || self.has_controls && (shape.is_cut_off() || has_panel())
    }

    /// Whether nothing of about its size lies beside a shape, on the same surface.
    pub fn is_alone(&self, shape: &Figure) -> bool {
        let surfaces = self.figures.iter().filter(|other| other.surrounds(shape));
        let surface = surfaces.min_by_key(|surface| surface.bounds().area());
        !self.figures.iter().any(|other| {
            4 * other.area() > shape.area()
                && other.bounds().intersection(shape.bounds()).area() == 0
                && surface.is_none_or(|surface| surface.surrounds(other))
        })
    }
}

/// Whether a shape is one upright rectangle, perhaps with round corners.
fn is_rectangle(figure: &Figure) -> bool {
    figure.parts() == 1 && 20 * figure.area() as u64 > 17 * figure.bounds().area()
}
