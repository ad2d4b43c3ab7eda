//! Offers, and taking, skipping or rerolling them.

use super::{Catalog, Tour};
use crate::rules::Upgrade;
use rand::seq::IndexedRandom;

/// How often an upgrade can be taken, if it does not say.
const USUAL_MOST: u32 = 3;
/// How much likelier an offer is for being of the paddle's family, and for being of the tour's largest.
const PADDLE_LEAN: f64 = 2.0;
const FAMILY_LEAN: f64 = 2.0;

impl Tour {
    /// How often it holds the upgrade `id`.
    pub fn copies(&self, id: &str) -> u32 {
        self.upgrades.iter().filter(|other| *other == id).count() as u32
    }

    /// Takes the `index`th offer, and closes the draft.
    pub fn take(&mut self, index: usize, catalog: &Catalog) {
        if let Some(id) = self.offers.get(index).cloned() {
            self.offers.clear();
            self.add(&id, catalog);
        }
    }

    /// Adds an upgrade, whatever is on offer. Its pieces go to a free place.
    pub fn add(&mut self, id: &str, catalog: &Catalog) {
        self.upgrades.push(id.into());
        self.table.extend(catalog.get(id).and_then(|upgrade| self.free_place(upgrade, catalog)));
    }

    /// Closes the draft for more shots instead.
    pub fn skip(&mut self) {
        self.skips = self.skips.saturating_add((!std::mem::take(&mut self.offers).is_empty()).into());
    }

    /// Replaces the offers with others, if a reroll is left.
    pub fn reroll(&mut self, catalog: &Catalog) {
        if self.rerolls > 0 && !self.offers.is_empty() {
            (self.rerolls, self.rolls) = (self.rerolls - 1, self.rolls.wrapping_add(1));
            self.deal(catalog);
        }
    }

    pub(super) fn deal(&mut self, catalog: &Catalog) {
        let may_take = |upgrade: &&Upgrade| {
            self.setup.pool.contains(&upgrade.id)
                && self.copies(&upgrade.id) < upgrade.most.unwrap_or(USUAL_MOST)
                && (!upgrade.is_placed() || self.free_place(upgrade, catalog).is_some())
        };
        let mut open = Vec::from_iter(catalog.upgrades().iter().filter(may_take));
        let of_paddle = self.starting_upgrade().and_then(|id| catalog.get(id)).map(|upgrade| upgrade.family);
        let largest = self.families(catalog).first().map(|&(family, _)| family);
        let weight = |upgrade: &&Upgrade| {
            let lean = |family, lean| if family == Some(upgrade.family) { lean } else { 1.0 };
            // What has just been turned down comes again only if nothing else is left.
            let novelty = if self.offers.contains(&upgrade.id) { 1e-9 } else { 1.0 };
            lean(of_paddle, PADDLE_LEAN) * lean(largest, FAMILY_LEAN) * novelty
        };
        let mut random = self.random(&format!("offers {}", self.rolls), self.cleared);
        let mut offers = Vec::new();
        for _ in 0..catalog.tuning.offers.saturating_sub(self.has_rank("Meagre").into()).max(1) {
            offers.extend(open.choose_weighted(&mut random, weight).map(|upgrade| upgrade.id.clone()));
            open.retain(|upgrade| !offers.contains(&upgrade.id));
        }
        self.offers = offers;
    }
}
