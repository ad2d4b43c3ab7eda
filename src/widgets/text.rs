//! The typeface and its few sizes.

use super::Widget;
use crate::{
    format::printable,
    view::palette::{MUTED, TEXT},
};
use bevy::{prelude::*, text::LineHeight};

pub static REGULAR_FONT: &[u8] = include_bytes!("../../assets/fonts/FiraSans-Regular.ttf");
static BOLD_FONT: &[u8] = include_bytes!("../../assets/fonts/FiraSans-Bold.ttf");

#[derive(Resource)]
pub(super) struct Fonts {
    regular: Handle<Font>,
    bold: Handle<Font>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        let [regular, bold] =
            [REGULAR_FONT, BOLD_FONT].map(|file| world.add_asset(Font::from_bytes(file.into())));
        Self { regular, bold }
    }
}

/// The type scale.
#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Logo,
    Title,
    Heading,
    Strong,
    Body,
    Small,
    /// A small, bold name over a value.
    Caption,
}

pub fn label(text: impl AsRef<str>, style: Type) -> Widget {
    let (size, bold, color) = match style {
        Type::Logo => (72.0, true, TEXT),
        Type::Title => (38.0, true, TEXT),
        Type::Heading => (24.0, true, TEXT),
        Type::Strong => (17.0, true, TEXT),
        Type::Body => (18.0, false, TEXT),
        Type::Small => (15.0, false, MUTED),
        Type::Caption => (13.0, true, MUTED),
    };
    // Other scripts are taller, and so is the box that stands for a letter that no font has.
    let is_tall = text
        .as_ref()
        .chars()
        .any(|character| !matches!(character, '\0'..='\u{52f}' | '\u{2000}'..='\u{206f}'));
    let line_height = if is_tall { LineHeight::RelativeToFont(1.5) } else { default() };
    Widget::new(default())
        .with((Text(printable(text.as_ref())), TextColor(color), TextLayout::no_wrap(), line_height))
        .then(move |entity| {
            let fonts = entity.resource::<Fonts>();
            let font = if bold { &fonts.bold } else { &fonts.regular };
            entity.insert(TextFont { font: font.into(), font_size: FontSize::Px(size), ..default() });
        })
}

impl Widget {
    /// For a label.
    pub fn colored(self, color: Color) -> Self {
        self.with(TextColor(color))
    }

    /// Lets a label run to several lines. Only paragraphs should: layout keeps room for a word a line.
    pub fn wrapped(self) -> Self {
        self.with(TextLayout::linebreak(LineBreak::WordOrCharacter))
    }

    /// Cuts a label off at `width`.
    pub fn clipped(self, width: f32) -> Self {
        Widget::new(Node { overflow: Overflow::clip_x(), ..default() }).width(width).holding([self])
    }
}

/// A number with its thousands set apart.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}
