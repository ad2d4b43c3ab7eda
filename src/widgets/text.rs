//! The typeface and its few sizes.

use super::{component, width};
use crate::{
    format::printable,
    view::palette::{MUTED, TEXT},
};
use bevy::{asset::uuid_handle, prelude::*, text::LineHeight};

pub static REGULAR_FONT: &[u8] = include_bytes!("../../assets/fonts/FiraSans-Regular.ttf");
static BOLD_FONT: &[u8] = include_bytes!("../../assets/fonts/FiraSans-Bold.ttf");

const REGULAR: Handle<Font> = uuid_handle!("0d6c3f5e-6b1a-4c57-9a34-7f2b1e8d5a01");
const BOLD: Handle<Font> = uuid_handle!("0d6c3f5e-6b1a-4c57-9a34-7f2b1e8d5a02");

pub(super) fn plugin(app: &mut App) {
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    for (handle, file) in [(REGULAR, REGULAR_FONT), (BOLD, BOLD_FONT)] {
        fonts.insert(&handle, Font::from_bytes(file.into())).expect("a UUID is always a valid id");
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

/// One line of text. Follow it with a `TextColor` to colour it.
pub fn label(text: &str, style: Type) -> impl Scene + use<> {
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
    let is_tall =
        text.chars().any(|character| !matches!(character, '\0'..='\u{52f}' | '\u{2000}'..='\u{206f}'));
    let line_height = if is_tall { LineHeight::RelativeToFont(1.5) } else { default() };
    let font = TextFont {
        font: if bold { BOLD } else { REGULAR }.into(),
        font_size: FontSize::Px(size),
        ..default()
    };
    bsn! {
        Text({printable(text)})
        TextColor(color)
        TextLayout::no_wrap()
        template_value(line_height)
        component(font)
        Pickable::IGNORE
    }
}

/// Text that may run to several lines. Layout keeps room for a word a line, so it is not for short labels.
pub fn paragraph(text: &str, style: Type) -> impl Scene + use<> {
    bsn! { label(text, style) TextLayout::linebreak(LineBreak::WordOrCharacter) }
}

/// A label that is cut off at `limit`.
pub fn clipped(text: &str, style: Type, limit: f32) -> impl Scene + use<> {
    bsn! { width(limit) Node { overflow: Overflow::clip_x() } Pickable::IGNORE Children [label(text, style)] }
}

/// Changes a label only if it differs, since any change lays the page out again.
pub fn set_text(text: &mut Mut<Text>, wanted: &str) {
    text.set_if_neq(Text(printable(wanted)));
}

/// A number with its thousands set apart or, from ten million on, its first three figures.
pub fn grouped(number: u64) -> String {
    if number < 10_000_000 {
        return indicatif::HumanCount(number).to_string();
    }
    let digits = number.to_string();
    match ["M", "B", "T"].get((digits.len() - 7) / 3) {
        Some(unit) => {
            let (whole, rest) = digits[..3].split_at((digits.len() - 1) % 3 + 1);
            format!("{whole}{}{rest}{unit}", if rest.is_empty() { "" } else { "." })
        }
        None => format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1),
    }
}

#[test]
fn a_huge_number_is_shortened() {
    let numbers = [9_999_999, 12_345_678, 123_456_789, 1_999_999_999, 999_999_999_999_999, u64::MAX];
    assert_eq!(numbers.map(grouped), ["9,999,999", "12.3M", "123M", "1.99B", "999T", "1.84e19"]);
}
