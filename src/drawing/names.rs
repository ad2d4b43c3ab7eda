//! The names by which a draft's pieces refer to groups and to each other.

use super::Draft;
use crate::format::{GroupEntry, KindSchemas, Piece, Role, key::same_name, pair};
use bevy::prelude::*;
use std::collections::BTreeMap;

pub(super) fn groups(draft: &Draft) -> Vec<String> {
    draft
        .pieces()
        .filter_map(|piece| if let Piece::Group(group) = &**piece { Some(group.name.clone()) } else { None })
        .collect()
}

pub(super) fn unused_group_name(draft: &Draft) -> String {
    let taken: Vec<_> = groups(draft).iter().map(|name| same_name(name)).collect();
    (1..)
        .map(|number| format!("group {number}"))
        .find(|name| !taken.contains(name))
        .expect("the names never run out")
}

pub(super) fn new_group(draft: &Draft, pivot: Vec2) -> GroupEntry {
    GroupEntry {
        name: unused_group_name(draft),
        kind: None,
        keys: [("pivot".into(), pair(pivot))].into_iter().collect(),
    }
}

/// Links a new `piece` to the one of its kind that has no twin, or else gives it a link of its own.
pub(super) fn link(piece: &mut Piece, draft: &Draft, kinds: &KindSchemas) {
    let Some(kind) = kinds.of(piece) else { return };
    for key in kind.keys.iter().filter(|key| key.role == Some(Role::Link)) {
        let mut counts = BTreeMap::<_, u32>::new();
        for other in draft.pieces().filter(|other| {
            other.key() == piece.key() && kinds.of(other).is_some_and(|it| it.name == kind.name)
        }) {
            let links = other.keys().into_iter().flat_map(|keys| kind.names(Role::Link, keys));
            for (_, link) in links.filter(|(name, _)| *name == key.name) {
                *counts.entry(same_name(link)).or_default() += 1;
            }
        }
        let lone = counts.iter().find(|(_, count)| **count == 1).map(|(link, _)| link.clone());
        let mut names = ('a'..='z').map(String::from).chain((1..).map(|number| format!("link {number}")));
        if let Some((keys, link)) =
            piece.keys_mut().zip(lone.or_else(|| names.find(|name| !counts.contains_key(name))))
        {
            keys.insert(key.name.clone(), link.into());
        }
    }
}

/// Makes every piece that names the group `old` name `new`.
pub(super) fn rename_group(draft: &mut Draft, kinds: &KindSchemas, old: &str, new: &str) {
    let count = draft.pieces().len();
    for index in 0..count {
        draft.edit(index, |piece| {
            kinds.for_each_keys(piece, |kind, keys| {
                for key in kind.keys.iter().filter(|key| key.role == Some(Role::Group)) {
                    if let Some(name) = keys
                        .get_mut(&key.name)
                        .filter(|name| name.as_str().map(same_name) == Some(same_name(old)))
                    {
                        *name = new.into();
                    }
                }
            })
        });
    }
}
