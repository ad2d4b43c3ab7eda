//! Gives egui the system's fonts for scripts that the game's own typeface lacks.

use bevy::{ecs::system::SystemParam, platform::collections::HashSet, prelude::*, text::FontCx};
use bevy_egui::egui::{
    self, FontData, FontFamily,
    epaint::text::{FontInsert, FontPriority, InsertFontFamily},
};
use fontique::{FallbackKey, QueryFont, QueryStatus, Script};
use unicode_script::UnicodeScript;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sought>();
}

/// The characters that a font has been looked for, and the fonts that were added.
#[derive(Resource, Default)]
struct Sought {
    characters: HashSet<char>,
    fonts: HashSet<String>,
}

#[derive(SystemParam)]
pub struct SystemFonts<'w> {
    sought: ResMut<'w, Sought>,
    fonts: ResMut<'w, FontCx>,
}

impl SystemFonts<'_> {
    /// Adds a font, from the next frame on, for each character of `text` that has none. A font is loaded only when needed.
    pub fn load_for(&mut self, text: &str, context: &egui::Context) {
        for character in text.chars().filter(|character| !character.is_ascii()) {
            let is_drawn = || context.fonts_mut(|fonts| fonts.has_glyph(&default(), character));
            if !self.sought.characters.insert(character) || is_drawn() {
                continue;
            }
            let Some(font) = system_font_with(character, &mut self.fonts) else { continue };
            let name = format!("{:?}", font.family);
            if self.sought.fonts.insert(name.clone()) {
                let data = FontData { index: font.index, ..FontData::from_owned(font.blob.data().to_vec()) };
                let family =
                    InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
                context.add_font(FontInsert::new(&name, data, vec![family]));
            }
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
