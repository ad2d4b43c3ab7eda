//! A tour's upgrades, listed by family.

use super::{GAP, Type, column, component, label, paragraph};
use crate::{
    tour::{Catalog, Tour},
    view::palette::{GOLD, family_color},
};
use bevy::prelude::*;

/// The label of the upgrade with this id, and its colour at rest.
#[derive(Component, Clone)]
pub struct UpgradeLabel(pub String, pub Color);

pub fn build_list(tour: &Tour, catalog: &Catalog) -> impl Scene + use<> {
    let families = tour.families(catalog);
    let held = families
        .iter()
        .flat_map(|&(family, _)| catalog.upgrades().iter().filter(move |upgrade| upgrade.family == family));
    let labels = held.filter(|upgrade| tour.copies(&upgrade.id) > 0).map(|upgrade| {
        let (copies, color) = (tour.copies(&upgrade.id), family_color(upgrade.family));
        let name = if copies > 1 { format!("{} ×{copies}", upgrade.name) } else { upgrade.name.clone() };
        bsn! { label(&name, Type::Small) TextColor(color) component(UpgradeLabel(upgrade.id.clone(), color)) }
    });
    let bonus = match families.first() {
        Some((family, count @ 2..)) => {
            format!("{count} {} upgrades: all points ×{:.2}", family.title(), tour.family_bonus(catalog))
        }
        Some(_) => "More of one family raise all points.".into(),
        None => "None yet.".into(),
    };
    bsn! {
        column(GAP / 4.0) Children [label("UPGRADES", Type::Caption), {Vec::from_iter(labels)}, paragraph(&bonus, Type::Small) TextColor(GOLD)]
    }
}
