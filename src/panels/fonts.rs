//! Gives egui the system's fonts for scripts that the game's own typeface lacks.

use bevy::{platform::collections::HashSet, prelude::*, text::FontCx};
use bevy_egui::egui::{
    self, FontData, FontFamily,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use fontique::{FallbackKey, QueryFont, QueryStatus, Script};
use unicode_script::UnicodeScript;

/// The characters that a font has been looked for, and the fonts that were added.
#[derive(Resource, Default)]
struct Sought {
    characters: HashSet<char>,
    fonts: HashSet<String>,
}

/// Adds a font, from the next frame on, for each character of `text` that has none. A font is loaded only when needed.
pub fn load_fonts_for(text: &str, context: &egui::Context, world: &mut World) {
    world.init_resource::<Sought>();
    for character in text.chars().filter(|character| !character.is_ascii()) {
        let is_drawn = || context.fonts_mut(|fonts| fonts.has_glyph(&default(), character));
        if !world.resource_mut::<Sought>().characters.insert(character) || is_drawn() {
            continue;
        }
        let Some(font) = system_font_with(character, &mut world.resource_mut()) else { continue };
        let name = format!("{:?}", font.family);
        if world.resource_mut::<Sought>().fonts.insert(name.clone()) {
            let data = FontData { index: font.index, ..FontData::from_owned(font.blob.data().to_vec()) };
            let family =
                InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
            context.add_font(FontInsert::new(&name, data, vec![family]));
        }
    }
}

fn system_font_with(character: char, fonts: &mut FontCx) -> Option<QueryFont> {
    let mut query = fonts.context.collection.query(&mut fonts.context.source_cache);
    query.set_fallbacks(FallbackKey::new(Script::parse(character.script().short_name()).ok()?, None));
    let mut found = None;
    query.matches_with(|font| {
        if font.charmap().and_then(|map| map.map(character)).is_none_or(|glyph| glyph == 0) {
            return QueryStatus::Continue;
        }
        found = Some(font.clone());
        QueryStatus::Stop
    });
    found
}
